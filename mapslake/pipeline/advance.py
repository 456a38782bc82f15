"""Takes every waiting batch through one stage, so that a bad year does not hold back the others."""

from typing import Any

import psycopg

from mapslake.batches import Batch, find_batches
from mapslake.bronze.outcomes import record_outcomes
from mapslake.errors import MapslakeError, TransientError
from mapslake.lake import Lake
from mapslake.outages import find_outage
from mapslake.pipeline.fingerprints import fingerprint_batches
from mapslake.pipeline.report import Report, Request, log
from mapslake.registry.load import RunnableSpec
from mapslake.registry.telemetry import TelemetrySpec
from mapslake.resources import read_sql
from mapslake.silver.loads import close_orphans

_STATUS_BEFORE_AND_AFTER = {
    "parse": ("downloaded", "parsed"),
    "check": ("parsed", "checked"),
    "upsert_silver": ("checked", "loaded"),
}


def advance_batches(stage: str, lake: Lake, spec: RunnableSpec, request: Request) -> Report:
    report = _advance(stage, lake, spec)
    # Whatever the run was asked for, silver must not mix two specs, such as two scales. And a batch
    # that gives up a period under the new spec hands it to an older one, which is then redone too.
    while stage == "upsert_silver" and report.has_work and _queue_outdated(lake, spec):
        for again in _STATUS_BEFORE_AND_AFTER:
            report.add(_advance(again, lake, spec))
    return report


def _queue_outdated(lake: Lake, spec: RunnableSpec) -> bool:
    parameters = {"dataset": spec.id, "fingerprint": fingerprint_batches(lake, spec)}
    return bool(lake.db.execute(read_sql("pipeline/queue_outdated"), parameters).rowcount)


def _advance(stage: str, lake: Lake, spec: RunnableSpec) -> Report:
    before, after = _STATUS_BEFORE_AND_AFTER[stage]
    waiting = "dataset = %s AND status = %s AND fingerprint IS NOT NULL"
    batches = find_batches(lake, waiting, spec.id, before)
    report = Report(has_work=bool(batches))
    if not batches:
        return report
    from mapslake.pipeline import delivery_steps
    from mapslake.pipeline.steps import STEPS, discard_work

    steps: dict[str, Any] = delivery_steps.STEPS if isinstance(spec, TelemetrySpec) else STEPS
    current = fingerprint_batches(lake, spec)
    outdated = find_batches(lake, f"{waiting} AND fingerprint <> %s", spec.id, before, current)
    for batch in batches:
        try:
            # Airflow's tasks are separate processes: a spec can be edited between two of them.
            if batch in outdated:
                for earlier in list(steps)[: list(steps).index(stage)]:
                    steps[earlier](lake, spec, batch)
            steps[stage](lake, spec, batch)
        except (psycopg.OperationalError, TransientError):
            raise  # The batch stays where it is, for the retry.
        except Exception as error:
            if find_outage(error):
                raise  # Nor is an edition refused for a full disk.
            if isinstance(error, FileNotFoundError | PermissionError):
                raise TransientError(str(explain_failure(batch, stage, error))) from error
            failure = explain_failure(batch, stage, error)
            _record(lake, batch, "failed", current, stage, str(failure))
            report.fail(failure)
            discard_work(lake, batch)
        else:
            _record(lake, batch, after, current)
            if after == "loaded":
                discard_work(lake, batch)
    close_orphans(lake.db, spec.id)
    record_outcomes(lake, spec.id)
    return report


def explain_failure(batch: Batch, stage: str, error: Exception) -> MapslakeError:
    if isinstance(error, MapslakeError):
        message = str(error).removeprefix(f"{batch}: ").removeprefix(f"{batch.dataset}: ")
    elif isinstance(error, OSError):
        cause = error.strerror or error
        message = f"{error.filename or 'storage'}: {cause}. Correct that and run it again."
    else:
        log.debug("Unexpected error", exc_info=error)
        message = (
            f"{stage} met something unforeseen ({type(error).__name__}: {error}). Nothing was "
            "loaded. `mapslake --debug run` shows where."
        )
    return MapslakeError(f"{batch}: {message}")


def _record(
    lake: Lake,
    batch: Batch,
    status: str,
    fingerprint: str,
    failed_stage: str | None = None,
    message: str | None = None,
) -> None:
    lake.db.execute(
        "UPDATE bronze.batches SET status = %s, fingerprint = %s, failed_stage = %s,"
        " error_message = %s, processed_at = now() WHERE id = %s",
        [status, fingerprint, failed_stage, message and message.replace("\0", ""), batch.id],
    )
