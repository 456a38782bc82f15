"""The mapslake command. Each command imports what it needs as it runs, so help is instant."""

import gc
import os
import sys
from typing import Annotated

import typer

from mapslake.cli import (
    catalog,
    datasets,
    marts,
    publication,
    query,
    research,
    serve,
    services,
    telemetry,
    upkeep,
)
from mapslake.cli.new import new
from mapslake.cli.output import show_log
from mapslake.errors import MapslakeError

app = typer.Typer(
    help="Italian public datasets in one checked, versioned lake, comparable across mergers.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


@app.callback()
def configure(
    debug: Annotated[bool, typer.Option("--debug", help="Log details and tracebacks.")] = False,
) -> None:
    show_log(debug)


app.command()(services.up)
app.command()(services.down)
app.command()(services.status)
app.command()(services.init)
app.command()(services.demo)
app.command("list")(datasets.list_datasets)
app.command()(new)
app.command()(datasets.lint)
app.command()(datasets.run)
app.command()(query.sql)
app.command()(research.extract)
app.command()(research.harmonize)
app.command()(research.lookup)
app.command()(research.diff)
app.command()(research.export)
app.command()(research.address)
app.command("map")(marts.draw)
app.command()(serve.serve)
app.command()(serve.alerts)
app.command()(catalog.lineage)
app.add_typer(catalog.app, name="catalog")
app.command()(publication.approve)
app.command()(publication.publish)
app.command()(telemetry.deliveries)
app.command()(telemetry.certify)
app.command()(telemetry.withdraw)
app.command()(telemetry.token)
app.command()(upkeep.verify)
app.command()(upkeep.retract)
app.command()(upkeep.rebuild)
app.command()(upkeep.backup)
app.command()(upkeep.restore)


def main() -> None:
    # Looking for cycles among newly imported objects takes a quarter of a short command's time.
    gc.set_threshold(500_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads spin, and we use none.
    try:
        app()
    except MapslakeError as error:
        sys.exit(f"Error: {error}")
    except BrokenPipeError:  # The reader, such as `head`, has what it wanted.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        sys.exit(f"Error: {error.filename or 'system'}: {error.strerror or error}.")
    finally:
        gc.freeze()  # Spares the interpreter a last search as it exits.
