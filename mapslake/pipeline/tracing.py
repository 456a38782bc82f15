"""Watches stages for lineage. With no receiver and no catalogue it does and imports nothing."""

import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from mapslake.db.connection import fetch_value
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.pipeline.report import Report, Request, log

Json = dict[str, Any]
Work = Callable[[], Report]

_RECORD_STAGE = (
    "INSERT INTO private.stage_runs VALUES (%s, %s, %s, %s, clock_timestamp(), %s)"
    " ON CONFLICT (job, run_id, stage) DO UPDATE"
    " SET ended_at = excluded.ended_at, has_failed = excluded.has_failed"
)


def observe_stage(
    lake: Lake, job: str, stage: str, run_id: str, work: Work, on_end: Callable[[Json], None]
) -> Report:
    """Do the work, then pass on the `inputs`, `outputs` and `run_facets` of its last event."""
    settings = lake.settings
    if not (settings.openlineage_url or settings.openmetadata_url):
        return work()
    since = fetch_value(lake.db, "SELECT clock_timestamp()")

    def end(has_failed: bool) -> None:
        with never_failing(job):
            if settings.openmetadata_url:
                lake.db.execute(_RECORD_STAGE, [job, run_id, stage, since, has_failed])
            if settings.openlineage_url:
                on_end(_describe(lake, job, stage, since, has_failed))

    try:
        report = work()
    except Exception:
        end(has_failed=True)
        raise
    end(bool(report.failures))
    return report


@contextmanager
def trace_run(lake: Lake, job: str, request: Request) -> Iterator[Callable[[str, Work], Report]]:
    """Yield a function that runs one stage, and send the events that Airflow's provider would."""
    namespace, run_uuid = lake.settings.openlineage_namespace, str(uuid.uuid4())
    run_id = str(request.name_run().run_id)
    failed_stages: list[str] = []

    def send(state: str, name: str, own_uuid: str, lineage: Json) -> None:
        if not lake.settings.openlineage_url:
            return
        from mapslake.catalog.lineage.facets import write_event, write_facets
        from mapslake.catalog.lineage.outbox import send_event

        parent = {"run": {"runId": run_uuid}, "job": {"namespace": namespace, "name": job}}
        facets = write_facets(parent=None if name == job else parent)
        facets |= lineage.get("run_facets", {})
        with never_failing(job):
            send_event(lake, write_event(state, namespace, name, own_uuid, facets, lineage), run_id)

    def run_stage(stage: str, work: Work) -> Report:
        name, own_uuid = f"{job}.{stage}", str(uuid.uuid4())

        def end(lineage: Json) -> None:
            has_failed = "errorMessage" in lineage["run_facets"]
            failed_stages.extend([stage] * has_failed)
            send("FAIL" if has_failed else "COMPLETE", name, own_uuid, lineage)

        send("START", name, own_uuid, {})
        return observe_stage(lake, job, stage, run_id, work, end)

    send("START", job, run_uuid, {})
    state = "ABORT"
    try:
        yield run_stage
        state = "COMPLETE"
    finally:
        send("FAIL" if failed_stages else state, job, run_uuid, {})


@contextmanager
def never_failing(job: str) -> Iterator[None]:
    """Lineage describes the data, so no fault in it may cost the data."""
    try:
        yield
    except Exception as error:
        log.debug("Lineage failed", exc_info=error)
        cause = error if isinstance(error, MapslakeError) else type(error).__name__
        log.warning("%s: some lineage was not recorded (%s).", job, cause)


def _describe(lake: Lake, job: str, stage: str, since: datetime, has_failed: bool) -> Json:
    from mapslake.catalog.lineage.events import describe_stage
    from mapslake.catalog.lineage.facets import write_facets
    from mapslake.catalog.lineage.graph import list_job_nodes

    # The error itself quotes cells, which may name people.
    message = f"{job}: {stage} failed. The run's log and `mapslake status` say why."
    error = {"message": message, "programmingLanguage": "python"}
    lineage = {"run_facets": write_facets(errorMessage=error if has_failed else None)}
    with never_failing(job):
        lineage |= describe_stage(lake, list_job_nodes(lake, job), stage, since)
    return lineage
