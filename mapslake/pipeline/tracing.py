"""Watches stages, for monitoring and lineage. With no receiver it imports nothing of lineage."""

import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

from mapslake.db.connection import fetch_value
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.monitoring.stages import watch_stage
from mapslake.pipeline.report import Report, Request, log

Json = dict[str, Any]
Work = Callable[[], Report]

_RECORD_STAGE = (
    "INSERT INTO private.stage_runs (job, stage, run_id, started_at, ended_at, has_failed)"
    " VALUES (%s, %s, %s, %s, clock_timestamp(), %s) ON CONFLICT (job, run_id, stage) DO UPDATE"
    " SET ended_at = excluded.ended_at, has_failed = excluded.has_failed"
)


class Stage(NamedTuple):
    job: str
    name: str
    run_id: str


def observe_stage(
    lake: Lake,
    stage: Stage,
    work: Work,
    keep: Callable[[Json], None] | None,
    signals: tuple[type[BaseException], ...] = (),
) -> Report:
    """Do the work, and give `keep` its `inputs` and `outputs`. `signals` are no failures."""
    with watch_stage(lake.db, *stage, signals) as attempt:
        report = _trace_stage(lake, stage, work, keep, signals)
        attempt.failures, attempt.has_work = report.failures, report.has_work
    return report


def _trace_stage(
    lake: Lake,
    stage: Stage,
    work: Work,
    keep: Callable[[Json], None] | None,
    signals: tuple[type[BaseException], ...],
) -> Report:
    if not (keep or lake.settings.openmetadata_url):
        return work()
    since = fetch_value(lake.db, "SELECT clock_timestamp()")

    def end(has_failed: bool) -> None:
        with never_failing(stage.job):
            if lake.settings.openmetadata_url:
                lake.db.execute(_RECORD_STAGE, [*stage, since, has_failed])
            if keep:
                keep(_describe(lake, stage, since))

    try:
        report = work()
    except Exception as error:
        if not isinstance(error, signals):
            end(has_failed=True)
        raise
    end(bool(report.failures))
    return report


@contextmanager
def trace_run(lake: Lake, job: str, request: Request) -> Iterator[Callable[[str, Work], Report]]:
    """Yield a function that runs one stage, and send the events that Airflow's provider would."""
    run_id, run_uuid = str(request.name_run().run_id), str(uuid.uuid4())
    states: list[str] = []

    def send(state: str, stage: str | None, datasets: Json) -> None:
        if lake.settings.openlineage_url:
            with never_failing(job):
                from mapslake.catalog.lineage.facets import write_event
                from mapslake.catalog.lineage.outbox import send_event

                namespace = lake.settings.openlineage_namespace
                event = write_event(state, namespace, job, stage, run_uuid, datasets)
                send_event(lake, event, run_id)

    def run_stage(name: str, work: Work) -> Report:
        datasets: Json = {}
        keep = datasets.update if lake.settings.openlineage_url else None
        send("START", name, {})
        states.append("FAIL")
        try:
            report = observe_stage(lake, Stage(job, name, run_id), work, keep)
            states[-1] = "FAIL" if report.failures else "COMPLETE"
            return report
        finally:
            send(states[-1], name, datasets)

    send("START", None, {})
    try:
        yield run_stage
    finally:
        send("FAIL" if "FAIL" in states else "COMPLETE", None, {})


@contextmanager
def never_failing(job: str) -> Iterator[None]:
    """Lineage describes the data, so no fault in it may cost the data."""
    try:
        yield
    except Exception as error:
        log.debug("Lineage failed", exc_info=error)
        cause = error if isinstance(error, MapslakeError) else type(error).__name__
        log.warning("%s: some lineage was not recorded (%s). --debug shows why.", job, cause)


def _describe(lake: Lake, stage: Stage, since: datetime) -> Json:
    from mapslake.catalog.lineage.events import describe_stage
    from mapslake.catalog.lineage.graph import list_job_nodes

    return describe_stage(lake, list_job_nodes(lake, stage.job), stage.name, since)
