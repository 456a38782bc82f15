"""Commands that start, stop and describe a lake's servers, and that make a project folder."""

import os
import shlex
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from mapslake.cli.output import print_table
from mapslake.settings import Settings


def up() -> None:
    """Start the lake's PostgreSQL and Airflow, and say where they are."""
    from mapslake.airflow.server import AirflowServer

    settings = Settings.from_environment()
    AirflowServer(settings).start()
    _print_login(settings)
    print("Stop       mapslake down")


def down() -> None:
    """Stop the lake's Airflow and PostgreSQL. The data stays."""
    from mapslake.airflow.server import stop_servers

    settings = Settings.from_environment()
    stop_servers(settings)
    print(f"Nothing runs for the lake in {settings.data}.")


def status() -> None:
    """Say what is running, how to log in, and how each dataset stands."""
    from mapslake.airflow.server import COMPONENTS, AirflowServer
    from mapslake.db.embedded import EmbeddedServer

    settings = Settings.from_environment()
    airflow = AirflowServer(settings)
    has_database = bool(settings.database_url) or EmbeddedServer(settings).is_running()
    print(f"Lake       {settings.data}")
    if settings.database_url:
        print("Database   the server in MAPSLAKE_DATABASE_URL")
    else:
        print(f"Database   embedded, {'running' if has_database else 'stopped'}")
    if airflow.is_up():
        _print_login(settings)
    elif running := airflow.list_running():
        missing = ", ".join(name for name in COMPONENTS if name not in running) or "its start"
        print(f"Airflow    partly running, without {missing}. Repair it with `mapslake up`.")
    else:
        print("Airflow    stopped. Start it with `mapslake up`.")
    if has_database:
        _print_datasets(settings)


def init(folder: Annotated[Path, typer.Argument(help="Made if it is missing.")]) -> None:
    """Make a project folder, for your own specs, checks and DAGs and for the lake."""
    from mapslake.cli.project import make_project

    make_project(folder)
    print(f"The project is ready. Next:\n  cd {shlex.quote(str(folder))}\n  mapslake up")


def demo(
    mirror: Annotated[
        Path | None,
        typer.Option(help="Real files, in place of the sample.", exists=True, file_okay=False),
    ] = None,
) -> None:
    """Run the DAGs on a fictional sample, in a lake of their own under ./.demo."""
    from mapslake.demo.tour import SHOWCASE, prepare_demo_lake, run_dags
    from mapslake.lake import open_lake
    from mapslake.resources import read_sql

    # The demo must not reach the user's own database, catalogues or lineage receiver.
    for name in [name for name in os.environ if name.startswith(("MAPSLAKE_", "OPENLINEAGE_"))]:
        del os.environ[name]
    settings = prepare_demo_lake(Path(".demo").resolve(), mirror and mirror.resolve())
    run_dags(settings)
    origin = (
        f"From the files in {mirror}" if mirror else "SAMPLE DATA (fictional places and figures)"
    )
    print(f"\n{origin}: gold.{SHOWCASE}, on today's comuni\n")
    with open_lake(settings) as lake:
        _print_rows(lake.db.execute(read_sql("services/showcase")))
    print()
    _print_login(settings)
    command = f"MAPSLAKE_DATA=.demo {shlex.quote(sys.argv[0])}"
    print(f"Query      {command} sql 'SELECT * FROM gold.{SHOWCASE} LIMIT 5'")
    print(f"Stop       make down, or {command} down")


def _print_rows(rows: Any) -> None:
    print_table([column.name for column in rows.description], rows)


def _print_login(settings: Settings) -> None:
    from mapslake.airflow.configuration import list_passwords
    from mapslake.airflow.server import AirflowServer

    airflow, passwords = AirflowServer(settings), list_passwords(settings)
    print(f"Airflow    {airflow.address}")
    print(f"Log in     admin / {passwords['admin']}")
    print(f"Read only  viewer / {passwords['viewer']}")
    print(f"Files from {airflow.state['mirror'] or 'their publishers'}")


def _print_datasets(settings: Settings) -> None:
    from mapslake.lake import open_lake
    from mapslake.resources import read_sql

    print()
    with open_lake(settings, may_start=False) as lake:
        states = lake.db.execute(read_sql("services/dataset_states"))
        if states.rowcount:
            _print_rows(states)
        else:
            print("No dataset has been downloaded yet.")
        faults = lake.db.execute(read_sql("services/catalog_faults"))
        if faults.rowcount:
            print("\nThe catalogues are behind. `mapslake catalog sync` catches up.")
            _print_rows(faults)
