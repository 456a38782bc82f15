"""The stages of a dataset's run. Heavy libraries load only when a stage has a batch to work on."""

from collections.abc import Callable
from functools import partial
from typing import Any

from mapslake.bronze.download import download_batches
from mapslake.bronze.incoming import hash_files
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.pipeline.advance import advance_batches
from mapslake.pipeline.catalogue import catalogue, is_catalogue_behind
from mapslake.pipeline.deliveries import receive, refresh_series
from mapslake.pipeline.fingerprints import fingerprint_batches
from mapslake.pipeline.publish import is_publication_pending, publish
from mapslake.pipeline.refresh import is_gold_stale, refresh_gold
from mapslake.pipeline.report import Report, Request, log
from mapslake.registry.load import RunnableSpec
from mapslake.registry.spec import DatasetSpec
from mapslake.registry.telemetry import TelemetrySpec
from mapslake.resources import read_sql
from mapslake.silver.loads import close_orphans

Stage = Callable[[Lake, Any, Request], Report]


def download(lake: Lake, spec: DatasetSpec, request: Request) -> Report:
    """Archive what is new, and queue whatever is new, stale or unfinished."""
    report, is_skipped = Report(), False
    if not (request.replay or request.is_offline):
        downloads = download_batches(
            lake,
            spec,
            year=request.year,
            files=request.files,
            run_id=request.run_id,
            is_forced=request.is_forced,
        )
        is_skipped = downloads.is_skipped
        for failure in downloads.failures:
            report.fail(failure)
    parameters = {
        "dataset": spec.id,
        "fingerprint": fingerprint_batches(lake, spec),
        "year": request.year,
        "replay": request.replay,
        "is_offline": request.is_offline,
        "uploads": hash_files(request.files),
    }
    queued = lake.db.execute(read_sql("pipeline/queue_batches"), parameters).rowcount
    if request.replay and not queued:
        what = f"{spec.id} {request.year}" if request.year else spec.id
        report.fail(
            MapslakeError(f"{what}: bronze has no edition to replay. Run it without replay.")
        )
    close_orphans(lake.db, spec.id)
    report.has_work = bool(queued) or is_gold_stale(lake, spec)
    if not (report.has_work or report.failures):
        reason = (
            "no file in the mirror" if lake.settings.mirror else "it takes files by hand (--file)"
        )
        log.info("%s: %s.", spec.id, f"skipped, {reason}" if is_skipped else "nothing new")
    report.has_work = report.has_work or is_publication_pending(lake, spec)
    report.has_work = report.has_work or is_catalogue_behind(lake, spec, report)
    return report


STAGES: dict[str, Stage] = {
    "download": download,
    "parse": partial(advance_batches, "parse"),
    "check": partial(advance_batches, "check"),
    "upsert_silver": partial(advance_batches, "upsert_silver"),
    "refresh_gold": refresh_gold,
    "catalogue": catalogue,
    "publish": publish,
}
# Clients' data is never published.
_TELEMETRY_STAGES = {name: stage for name, stage in STAGES.items() if name != "publish"} | {
    "download": receive,
    "refresh_gold": refresh_series,
}


def list_stages(spec: RunnableSpec) -> dict[str, Stage]:
    return _TELEMETRY_STAGES if isinstance(spec, TelemetrySpec) else STAGES


def run_stage(lake: Lake, spec: RunnableSpec, name: str, request: Request) -> Report:
    with lake.lock(spec.id):
        return list_stages(spec)[name](lake, spec, request)
