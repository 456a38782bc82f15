"""Takes a wrong edition out and brings back the one before it. Bronze keeps both, and why."""

from mapslake.batches import Batch, find_batches
from mapslake.bronze.outcomes import Outcome, save_outcome
from mapslake.catalog.ckan.sync import sync_ckan
from mapslake.catalog.releases.decisions import withdraw_release
from mapslake.catalog.releases.records import hold_decisions, list_tables_holding
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.marts.store import read_builds
from mapslake.pipeline.foundation import run_foundation
from mapslake.pipeline.marts import run_marts
from mapslake.pipeline.report import Report, Request, log
from mapslake.pipeline.run import run_dataset
from mapslake.records import require_signature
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
    require_signature(spec.id, by, reason)
    with lake.lock(spec.id):
        withdrawn = _record_retraction(lake, batch, by, reason)
        if isinstance(spec, FoundationSpec):
            report = run_foundation(lake, Request(is_offline=True))
        else:
            report = run_dataset(lake, spec, Request(is_offline=True))
    for table in sync_ckan(lake, withdrawn):
        report.fail(MapslakeError(f"{table} is withdrawn, but CKAN may still show it."))
    builds = read_builds(lake.db).values()
    if any(spec.id in build.sources or isinstance(spec, FoundationSpec) for build in builds):
        report.add(run_marts(lake))
    return report


def _record_retraction(lake: Lake, batch: Batch, by: str, reason: str) -> list[str]:
    """Withdraw the releases first, so that a kill leaves none public. Return their tables."""
    with hold_decisions(lake):
        tables = list_tables_holding(lake.db, batch.id)
        for table in tables:
            withdraw_release(lake, table, by, f"Batch {batch.id} of {batch} is retracted. {reason}")
            log.info("%s: its release is withdrawn. `mapslake approve` makes a new one.", table)
        query = "SELECT record_path, clock_timestamp() FROM bronze.batches WHERE id = %s"
        [(record_path, now)] = lake.db.execute(query, [batch.id])
        save_outcome(lake, record_path, Outcome(kind="retracted", at=now, by=by, reason=reason))
    log.info("%s: batch %d is retracted.", batch, batch.id)
    return tables
