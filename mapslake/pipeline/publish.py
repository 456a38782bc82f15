"""The `publish` stage: approves under `publish: auto`, and brings CKAN up to date."""

from mapslake.catalog.ckan.plan import is_ckan_behind
from mapslake.catalog.releases.auto import approve_automatically, is_auto_review_due
from mapslake.catalog.releases.records import restore_decisions
from mapslake.catalog.releases.tables import GoldTable, describe_dataset
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.marts.store import is_stale, read_builds
from mapslake.pipeline.refresh import is_gold_stale
from mapslake.pipeline.report import Report, Request
from mapslake.registry.spec import DatasetSpec


def is_publication_pending(lake: Lake, spec: DatasetSpec) -> bool:
    return is_auto_review_due(lake.db, describe_dataset(spec)) or is_ckan_behind(lake, spec.id)


def publish(lake: Lake, spec: DatasetSpec, request: Request) -> Report:
    """Neither a release that waits for a steward nor a fault of CKAN's fails the run."""
    table, report = describe_dataset(spec), Report()
    try:
        restore_decisions(lake, table.name)  # The database may be from before a withdrawal.
        if is_auto_review_due(lake.db, table) and not list_stale_sources(lake, table):
            report.has_work = True
            approve_automatically(lake, table)
    except MapslakeError as error:
        report.fail(error)
    if is_ckan_behind(lake, spec.id):
        from mapslake.catalog.ckan.sync import sync_within_run

        report.has_work = True
        sync_within_run(lake, spec.id, str(request.name_run().run_id))
    return report


def list_stale_sources(lake: Lake, table: GoldTable) -> list[str]:
    """Where gold lags behind silver or the spec, units and anomalies would not describe it."""
    stale = [source.id for source in table.sources if is_gold_stale(lake, source)]
    is_mart = table.name in read_builds(lake.db)
    return stale + ["marts"] * (is_mart and is_stale(lake.db, table.name))
