"""Makes silver and gold again from bronze and the registry alone."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from psycopg import sql

from mapslake.batches import BatchFile
from mapslake.bronze.archive import verify_files
from mapslake.bronze.outcomes import read_outcome, restore_outcomes
from mapslake.bronze.records import Record, list_records, restore_rows
from mapslake.catalog.releases.records import restore_decisions
from mapslake.db.connection import fetch_value
from mapslake.errors import MapslakeError
from mapslake.lake import Lake, open_lake
from mapslake.pipeline.foundation import run_foundation
from mapslake.pipeline.plan import plan_run, run_plan
from mapslake.pipeline.report import Request, log
from mapslake.pipeline.run import run_dataset
from mapslake.records import read_record
from mapslake.registry.load import Registry, RunnableSpec
from mapslake.resources import read_sql
from mapslake.settings import Settings
from mapslake.territories.version import has_territories

_OFFLINE = Request(is_offline=True)


def rebuild_lake(
    settings: Settings,
    on_progress: Callable[[str, int], None] = lambda description, done: None,
    start_worker: Callable[[], None] | None = None,
) -> list[str]:
    """Replace whatever the database holds. Return the datasets that could not be made whole."""
    settings = replace(settings, ckan_url=None, openmetadata_url=None, openlineage_url=None)
    registry = Registry(settings)
    with open_lake(settings) as lake, lake.lock("rebuild"):
        records = [read_record(lake.storage, path, Record) for path in list_records(lake.storage)]
        editions = [record for record in records if record.files]
        datasets = dict(sorted({(record.dataset, record.source) for record in records}))
        _require_whole(lake, registry, editions)
        _empty_database(lake)
        started_at = fetch_value(lake.db, "SELECT clock_timestamp()")

        retractions = _list_retractions(lake, editions)
        foundation = [spec.id for spec in registry.load_foundation()]
        # Ids are taken first, so that a run that starts meanwhile cannot use them.
        last_id = max(record.batch_id or 0 for record in editions)
        lake.db.execute(read_sql("bronze/reserve_ids"), {"last_id": last_id})
        for dataset in datasets.keys() - (retractions.keys() - set(foundation)):
            _restore(lake, datasets[dataset], dataset)
        lake.db.execute(
            "UPDATE bronze.batches SET status = 'loaded', processed_at = accepted_at"
            " WHERE dataset = ANY (%s) AND status = 'downloaded' AND accepted_at IS NOT NULL",
            [foundation],
        )
        if datasets.keys() & foundation:
            run_foundation(lake, _OFFLINE)
        for dataset in retractions.keys() - set(foundation):
            _repeat_history(lake, registry.get_runnable(dataset), retractions[dataset], started_at)
        restore_decisions(lake)

        names = sorted({record.dataset for record in editions} - set(foundation))
        plan = plan_run(settings, names or ["foundation"], _OFFLINE)
        plan.has_marts = has_territories(lake.db)
        failed = run_plan(settings, plan, on_progress, start_worker)
        for dataset in names:
            _restore_record_times(lake, dataset, started_at)
    return failed


def _require_whole(lake: Lake, registry: Registry, editions: list[Record]) -> None:
    """Nothing is deleted unless bronze and the registry can give it back."""
    if not editions:
        raise MapslakeError(f"There is no edition in {lake.storage / 'bronze'} to rebuild from.")
    known = lake.db.execute("SELECT record_path FROM bronze.batches").fetchall()
    lost = {path for (path,) in known} - {record.path for record in editions}
    files: dict[str, BatchFile] = {file.path: file for record in editions for file in record.files}
    problems = [f"{path} is missing." for path in sorted(lost)]
    problems += verify_files(lake.storage, files.values())
    for dataset in sorted({record.dataset for record in editions}):
        try:
            registry.get(dataset)
        except MapslakeError as error:
            problems.append(f"Bronze has editions of {dataset}, but: {error}")
    if problems:
        step = "Nothing was changed. Restore those files, or set MAPSLAKE_REGISTRY, and try again."
        raise MapslakeError("\n".join([*problems, step]))


def _empty_database(lake: Lake) -> None:
    """Tables are emptied, not dropped, so that users' views and grants survive."""
    tables = [sql.Identifier(*row) for row in lake.db.execute(read_sql("upkeep/list_tables"))]
    lake.db.execute(sql.SQL("TRUNCATE {} RESTART IDENTITY").format(sql.SQL(", ").join(tables)))


def _list_retractions(lake: Lake, editions: list[Record]) -> dict[str, list[datetime]]:
    times: dict[str, list[datetime]] = {}
    for record in editions:
        if outcome := read_outcome(lake, record.path, "retracted"):
            times.setdefault(record.dataset, []).append(outcome.at)
    return {dataset: sorted(moments) for dataset, moments in times.items()}


def _restore(lake: Lake, source: str, dataset: str, until: datetime | None = None) -> None:
    restore_rows(lake, source, dataset, until)
    restore_outcomes(lake, source, dataset, until)


def _repeat_history(
    lake: Lake, spec: RunnableSpec, retractions: list[datetime], started_at: datetime
) -> None:
    """Load what the lake held just before each retraction, so that `--as-of` still finds it."""
    with lake.lock(spec.id):
        for moment in retractions:
            log.info("%s: as it stood before the retraction of %s.", spec.id, f"{moment:%F %R}")
            _restore(lake, spec.source, spec.id, moment)
            run_dataset(lake, spec, _OFFLINE)
            _restore_record_times(lake, spec.id, started_at)
        _restore(lake, spec.source, spec.id)


def _restore_record_times(lake: Lake, dataset: str, started_at: datetime) -> None:
    parameters = {"dataset": dataset, "started_at": started_at}
    lake.db.execute(read_sql("upkeep/restore_record_times"), parameters)
