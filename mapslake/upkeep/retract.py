"""Takes a wrong edition out and brings back the one before it. Bronze keeps both, and why."""

from mapslake.batches import Batch, find_batches
from mapslake.bronze.outcomes import Outcome, save_outcome
from mapslake.db.connection import fetch_value
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.marts.store import read_builds
from mapslake.pipeline.foundation import run_foundation
from mapslake.pipeline.marts import run_marts
from mapslake.pipeline.report import Report, Request, log
from mapslake.pipeline.run import run_dataset
from mapslake.registry.foundation import FoundationSpec
from mapslake.registry.load import Spec
from mapslake.registry.spec import DatasetSpec


def choose_edition(lake: Lake, dataset: str, year: int | None, batch_id: int | None) -> Batch:
    """Return the batch with that id, or else the latest that was loaded, of a year if given."""
    standing = "dataset = %s AND status <> 'retracted' AND (%s OR accepted_at IS NOT NULL)"
    batches = [
        batch
        for batch in find_batches(lake, standing, dataset, batch_id is not None)
        if batch_id in (None, batch.id) and year in (None, batch.year)
    ]
    if not batches:
        raise MapslakeError(
            f'{dataset} has no such edition to retract. See them with: mapslake sql "SELECT id, '
            f"year, acquired_at, status FROM bronze.batches WHERE dataset = '{dataset}'\""
        )
    return batches[-1]


def retract_edition(lake: Lake, spec: Spec, batch: Batch, by: str, reason: str) -> Report:
    if not isinstance(spec, DatasetSpec | FoundationSpec):
        raise MapslakeError(f"{spec.id} takes deliveries, which `mapslake withdraw` takes out.")
    with lake.lock(spec.id):
        query = "SELECT record_path FROM bronze.batches WHERE id = %s"
        now = fetch_value(lake.db, "SELECT clock_timestamp()")
        outcome = Outcome(kind="retracted", at=now, by=by, reason=reason)
        save_outcome(lake, fetch_value(lake.db, query, [batch.id]), outcome)
        log.info("%s: batch %d is retracted.", batch, batch.id)
        if isinstance(spec, FoundationSpec):
            report = run_foundation(lake, Request(is_offline=True))
        else:
            report = run_dataset(lake, spec, Request(is_offline=True))
    builds = read_builds(lake.db).values()
    if any(spec.id in build.sources or isinstance(spec, FoundationSpec) for build in builds):
        report.add(run_marts(lake))
    return report
