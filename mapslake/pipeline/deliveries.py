"""The stages in which telemetry differs from figures, and a steward's decisions on a delivery."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from mapslake.bronze.download import Downloads, download_batches
from mapslake.bronze.drop import QUIET_S, find_drop_folder, list_dropped
from mapslake.bronze.incoming import hash_files
from mapslake.bronze.outcomes import restore_outcomes
from mapslake.bronze.records import Sender, restore_rows
from mapslake.db.connection import fetch_value
from mapslake.errors import MapslakeError
from mapslake.gold.table import read_columns
from mapslake.lake import Lake
from mapslake.pipeline.catalogue import is_catalogue_behind
from mapslake.pipeline.fingerprints import (
    fingerprint_batches,
    fingerprint_telemetry_gold,
    hash_code,
)
from mapslake.pipeline.report import Report, Request, log
from mapslake.registry.telemetry import TelemetrySpec
from mapslake.resources import read_sql
from mapslake.telemetry.decisions import certify_delivery, list_undecided, restore_decisions
from mapslake.telemetry.tokens import require_project_name


def receive(lake: Lake, spec: TelemetrySpec, request: Request) -> Report:
    """The `download` stage: archive what has come, and queue what is new, stale or unfinished."""
    report = Report()
    project = require_project_name(request.project or spec.default_project)
    restore_rows(lake, spec.source, spec.id)
    restore_outcomes(lake, spec.source, spec.id)
    restore_decisions(lake, spec.source, spec.id)

    def archive(project: str, uploader: str | None, files: Sequence[Path] = ()) -> Downloads:
        downloads = download_batches(
            lake,
            spec,
            year=request.year,
            files=files,
            run_id=request.run_id,
            is_forced=request.is_forced,
            sender=Sender(project=project, uploader=uploader, source_type=spec.source_type),
        )
        for failure in downloads.failures:
            report.fail(failure)
        return downloads

    if request.files:
        archive(project, request.uploader, request.files)
    elif not (request.replay or request.is_offline):
        archive(project, None)
        for dropped in list_dropped(lake.settings, spec, 0 if request.is_forced else QUIET_S):
            if not archive(dropped.project, "drop folder", list(dropped.files)).failures:
                dropped.remove()
    parameters = {
        "dataset": spec.id,
        "project": project,
        "fingerprint": fingerprint_batches(lake, spec),
        "replay": request.replay,
        "is_offline": request.is_offline,
        "uploads": hash_files(request.files),
    }
    queued = lake.db.execute(read_sql("telemetry/queue_deliveries"), parameters).rowcount
    if request.replay and not queued:
        report.fail(MapslakeError(f"{spec.id}: bronze has no good delivery to replay."))
    report.has_work = bool(queued) or _is_gold_stale(lake, spec)
    if not (report.has_work or report.failures):
        folder = find_drop_folder(lake.settings, spec)
        log.info("%s: nothing new. It takes deliveries with --file, or in %s.", spec.id, folder)
    report.has_work = report.has_work or is_catalogue_behind(lake, spec, report)
    return report


def refresh_series(lake: Lake, spec: TelemetrySpec, request: Request) -> Report:
    """The `refresh_gold` stage: certify what needs no review, and flag the tags that changed."""
    for batch in list_undecided(lake, spec):
        if spec.certify == "auto":
            certify_delivery(lake, spec, batch.id, "mapslake", reason="It passed its checks.")
        else:
            log.info("%s waits for `mapslake certify %s %d`.", batch, spec.id, batch.id)
    if not (request.replay or _is_gold_stale(lake, spec)):
        return Report()
    from mapslake.telemetry.gold import rebuild_gold

    with lake.db.transaction():
        count = rebuild_gold(lake.db, spec, hash_code("telemetry"), is_forced=request.replay)
        lake.db.execute("DELETE FROM silver.telemetry_builds WHERE dataset = %s", [spec.id])
        lake.db.execute(
            "INSERT INTO silver.telemetry_builds VALUES (%s, %s)",
            [spec.id, fingerprint_telemetry_gold(lake.db, spec)],
        )
    log.info("%s: gold.%s is up to date (%s tags rebuilt).", spec.id, spec.id, f"{count:,}")
    return Report(has_work=True)


@contextmanager
def apply_decision(lake: Lake, spec: TelemetrySpec) -> Iterator[None]:
    """Wrap `certify_delivery` or `withdraw_delivery`: lock, then bring gold into line."""
    with lake.lock(spec.id):
        yield
        refresh_series(lake, spec, Request())


def _is_gold_stale(lake: Lake, spec: TelemetrySpec) -> bool:
    if spec.certify == "auto" and list_undecided(lake, spec):
        return True
    if not read_columns(lake.db, spec.id):
        query = "SELECT EXISTS (SELECT FROM silver.tags WHERE dataset = %s)"
        return bool(fetch_value(lake.db, query, [spec.id]))
    query = "SELECT fingerprint FROM silver.telemetry_builds WHERE dataset = %s"
    return bool(fetch_value(lake.db, query, [spec.id]) != fingerprint_telemetry_gold(lake.db, spec))
