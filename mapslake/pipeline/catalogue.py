"""The `catalogue` stage, which never fails a run, and the sync that catches up with everything."""

from functools import partial

from mapslake.catalog.openmetadata.progress import is_behind
from mapslake.errors import MapslakeError, TransientError
from mapslake.lake import Lake
from mapslake.pipeline.report import Report, Request, log
from mapslake.pipeline.tracing import never_failing
from mapslake.registry.load import Registry, RunnableSpec


def catalogue(lake: Lake, spec: RunnableSpec, request: Request) -> Report:
    catalogue_job(lake, spec.id, request)
    return Report()


def is_catalogue_behind(lake: Lake, spec: RunnableSpec, report: Report) -> bool:
    """With nothing to load, a run still goes on to repair the catalogue or tell it of a failure."""
    if not lake.settings.openmetadata_url:
        return False
    return bool(report.failures) or is_behind(lake, spec.id, [spec])


def catalogue_job(lake: Lake, job: str, request: Request) -> None:
    if not lake.settings.openmetadata_url:
        log.debug("%s: MAPSLAKE_OPENMETADATA_URL is not set, so nothing is catalogued.", job)
        return
    with never_failing(job):
        from mapslake.catalog.openmetadata.sync import sync_during_run

        sync_during_run(lake, job, str(request.name_run().run_id), partial(_list_stages, lake))


def sync_catalogues(lake: Lake) -> Report:
    """One server's fault does not hold back the others."""
    from mapslake.catalog.ckan.sync import sync_ckan
    from mapslake.catalog.lineage.outbox import deliver_events
    from mapslake.catalog.openmetadata.sync import sync_openmetadata

    settings, report = lake.settings, Report()
    if settings.openlineage_url:
        try:
            log.info("OpenLineage: %d waiting events sent.", deliver_events(lake))
        except MapslakeError as error:
            report.fail(TransientError(str(error)))
    # Before CKAN, which takes the descriptions that stewards wrote here.
    if settings.openmetadata_url:
        for fault in sync_openmetadata(lake, partial(_list_stages, lake)):
            report.fail(fault)
    for name, message in sync_ckan(lake).items():
        report.failures.append(TransientError(f"{name}: {message}"))  # It is in the log already.
    return report


def _list_stages(lake: Lake, job: str) -> list[str]:
    from mapslake.pipeline.stages import STAGES, list_stages

    if job == "foundation":
        return ["download", "build"]
    if job == "marts":
        return ["build"]
    registry = Registry(lake.settings)
    return list(list_stages(registry.get_runnable(job)) if job in registry.paths else STAGES)
