"""Commands for deliveries of telemetry."""

import getpass
import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mapslake.cli.output import print_table
from mapslake.settings import Settings

if TYPE_CHECKING:
    from mapslake.registry.telemetry import TelemetrySpec

log = logging.getLogger("mapslake")

BatchId = Annotated[int, typer.Argument(metavar="BATCH", help="As `mapslake deliveries` shows.")]
By = Annotated[str | None, typer.Option(metavar="NAME", help="Who decides. Default: your login.")]
_COLUMNS = (
    *("batch_id", "project", "status", "uploader", "rows_read", "rows_rejected"),
    *("samples_new", "samples_changed", "effective_from", "supersedes"),
)


def deliveries(dataset: str) -> None:
    """List the deliveries of a telemetry dataset."""
    from mapslake.lake import open_reader
    from mapslake.registry.load import Registry

    spec = Registry(Settings.from_environment()).get_telemetry(dataset)
    with open_reader() as db:
        rows = db.execute(
            f"SELECT {', '.join(_COLUMNS)}, files FROM silver.deliveries WHERE dataset = %s"
            " ORDER BY acquired_at",
            [spec.id],
        ).fetchall()
    print_table(
        (*_COLUMNS, "files"),
        [
            (*row, " ".join(map(str, supersedes)), ", ".join(file["name"] for file in files))
            for *row, supersedes, files in rows
        ],
    )


def certify(
    dataset: str,
    batch: BatchId,
    effective_from: Annotated[
        str | None, typer.Option(metavar="TIME", help="Its earlier samples stay out of gold.")
    ] = None,
    supersedes: Annotated[
        list[int] | None,
        typer.Option(metavar="BATCH", help="An earlier batch that leaves gold from that time on."),
    ] = None,
    reason: Annotated[str | None, typer.Option(metavar="TEXT", help="For the record.")] = None,
    by: By = None,
) -> None:
    """Let a delivery of telemetry into gold."""
    from mapslake.lake import open_lake
    from mapslake.pipeline.deliveries import apply_decision
    from mapslake.registry.load import Registry
    from mapslake.telemetry.decisions import certify_delivery
    from mapslake.telemetry.read import read_moment

    with open_lake() as lake:
        spec = Registry(lake.settings).get_telemetry(dataset)
        start = read_moment(effective_from, spec)
        with apply_decision(lake, spec):
            certify_delivery(
                lake,
                spec,
                batch,
                by or getpass.getuser(),
                reason=reason,
                effective_from=start,
                supersedes=supersedes or (),
            )
    log.info("%s: batch %d is certified.", spec.id, batch)


def withdraw(
    dataset: str,
    batch: BatchId,
    reason: Annotated[str | None, typer.Option(metavar="TEXT", help="For the record.")] = None,
    by: By = None,
) -> None:
    """Take a delivery of telemetry out of gold. What it replaced comes back."""
    from mapslake.lake import open_lake
    from mapslake.pipeline.deliveries import apply_decision
    from mapslake.registry.load import Registry
    from mapslake.telemetry.decisions import withdraw_delivery

    with open_lake() as lake:
        spec = Registry(lake.settings).get_telemetry(dataset)
        with apply_decision(lake, spec):
            withdraw_delivery(lake, spec, batch, by or getpass.getuser(), reason)
    log.info("%s: batch %d is withdrawn.", spec.id, batch)


def token(
    project: str,
    revoke: Annotated[bool, typer.Option("--revoke", help="End all its tokens instead.")] = False,
) -> None:
    """Print a new token that reads one project's telemetry from the API. It is shown only once."""
    from mapslake.lake import open_lake
    from mapslake.telemetry.tokens import create_token, revoke_tokens

    with open_lake() as lake:
        if revoke:
            log.info("%s: %d token(s) revoked.", project, revoke_tokens(lake.db, project))
        else:
            print(create_token(lake.db, project))


def write_samples(
    settings: Settings,
    spec: "TelemetrySpec",
    names: list[str],
    output: Path | None,
    **options: str | None,
) -> None:
    """What `mapslake extract` does for telemetry. The options are those of `extract_series`."""
    from mapslake.lake import open_reader
    from mapslake.research.telemetry import extract_series, spell_instants, write_series
    from mapslake.research.writers import write_csv

    with open_reader(settings) as db:
        table = extract_series(db, spec, names, **options)
    if output:
        write_series(table, output)
    else:
        write_csv(spell_instants(table), sys.stdout.buffer)
    flags = (f"{count:,} {flag}" for flag, count in table["flag"].value_counts().items())
    log.info("%s rows: %s.", f"{len(table):,}", ", ".join(flags) or "none in that range")
