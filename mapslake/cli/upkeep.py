"""Commands that verify, correct, rebuild and back up a lake."""

import getpass
import sys
from dataclasses import astuple
from pathlib import Path
from typing import Annotated

import typer

from mapslake.cli.output import print_table, show_log, show_progress
from mapslake.errors import MapslakeError
from mapslake.settings import Settings

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")]


def verify(
    datasets: Annotated[list[str] | None, typer.Argument(metavar="[DATASET]...")] = None,
) -> None:
    """Check bronze's checksums, silver against bronze and gold against silver. Exits 1 on FAIL."""
    from mapslake.batches import list_archived
    from mapslake.lake import open_lake
    from mapslake.registry.load import Registry
    from mapslake.upkeep.verify import verify_lake

    with open_lake() as lake:
        archived = list_archived(lake)
        for dataset in set(datasets or ()) - set(archived):
            Registry(lake.settings).get(dataset)
            raise MapslakeError(f"{dataset} is not loaded. Run `mapslake run {dataset}`.")
        if not archived:
            raise MapslakeError("The lake is empty. Run a dataset, or `mapslake rebuild`.")
        names = datasets or archived
        with show_progress(len(names)) as update:
            findings = verify_lake(lake, names, update)
    print_table(("subject", "check", "verdict", "detail"), map(astuple, findings))
    if failed := [finding.subject for finding in findings if finding.verdict == "FAIL"]:
        raise MapslakeError(f"verification failed for {', '.join(dict.fromkeys(failed))}.")


def retract(
    dataset: str,
    year: Annotated[int | None, typer.Option(help="The latest edition of this year.")] = None,
    batch: Annotated[int | None, typer.Option(help="This edition, by its batch id.")] = None,
    reason: Annotated[str, typer.Option(help="Why it is wrong. Kept in bronze.")] = "",
    yes: Yes = False,
) -> None:
    """Take out a wrong edition, by default the latest, and bring back the one before it.

    Every approved release that holds its figures is withdrawn.
    """
    from mapslake.catalog.releases.records import list_tables_holding
    from mapslake.lake import open_lake
    from mapslake.registry.load import Registry
    from mapslake.upkeep.retract import choose_edition, retract_edition

    with open_lake() as lake:
        spec = Registry(lake.settings).get(dataset)
        edition = choose_edition(lake, dataset, year, batch)
        if sys.stdin.isatty() and not yes:
            names = ", ".join(file.name for file in edition.files)
            question = f"Retract {edition}, {names} of {edition.acquired_at:%F %R}"
            if public := list_tables_holding(lake.db, edition.id):
                question += f", and withdraw the approved release of {', '.join(public)}"
            typer.confirm(f"{question}?", abort=True)
        if retract_edition(lake, spec, edition, getpass.getuser(), reason).failures:
            raise MapslakeError(f"batch {edition.id} is retracted, but a step after that failed.")


def rebuild(yes: Yes = False) -> None:
    """Make silver and gold again from bronze and the registry, with no network."""
    from mapslake.batches import list_archived
    from mapslake.lake import open_lake
    from mapslake.upkeep.rebuild import rebuild_lake

    settings = Settings.from_environment()
    with open_lake(settings) as lake:
        has_data = bool(list_archived(lake))
    if has_data and not yes:
        if not sys.stdin.isatty():
            raise MapslakeError("The database holds data. Give --yes to replace it from bronze.")
        typer.confirm("Empty the database and fill it again from bronze?", abort=True)
    with show_progress(None) as update:
        failed = rebuild_lake(settings, update, start_worker=show_log)
    if failed:
        raise MapslakeError(f"the rebuild failed for {', '.join(failed)}.")


def backup(
    folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False)],
    keep: Annotated[int | None, typer.Option(min=1, help="Keep this many snapshots.")] = None,
) -> None:
    """Add the database, and what is new in bronze, to a backup folder. Runs may go on."""
    from mapslake.lake import open_lake
    from mapslake.upkeep.backup import back_up

    with open_lake() as lake:
        print(back_up(lake, folder, keep))


def restore(
    folder: Annotated[Path, typer.Argument(metavar="DIR", exists=True, file_okay=False)],
) -> None:
    """Verify a backup and bring it into an empty lake: its latest snapshot, or the one named."""
    from mapslake.upkeep.restore import restore as restore_backup

    settings = Settings.from_environment()
    print(f"Restored {restore_backup(settings, folder)} into {settings.data}.")
