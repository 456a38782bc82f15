"""Gets, parses and checks a dataset's files, and keeps nothing."""

import tempfile
from dataclasses import replace

from mapslake.batches import Batch, find_batches
from mapslake.bronze.download import download_batches
from mapslake.lake import Lake
from mapslake.pipeline.advance import explain_failure
from mapslake.pipeline.delivery_steps import try_delivery
from mapslake.pipeline.report import Report, Request, log
from mapslake.pipeline.steps import parse_verified, require_passed
from mapslake.quality.check import check_batch
from mapslake.registry.load import RunnableSpec
from mapslake.registry.telemetry import TelemetrySpec
from mapslake.storage import Storage


def try_dataset(lake: Lake, spec: RunnableSpec, request: Request) -> Report:
    report = Report()
    with tempfile.TemporaryDirectory() as scratch:
        if request.replay:
            archived = find_batches(lake, "dataset = %s AND status <> 'retracted'", spec.id)
            latest = {batch.year: batch for batch in archived}
            batches = [batch for year, batch in latest.items() if request.year in (None, year)]
        else:
            lake = replace(lake, storage=Storage(scratch))
            batches = _download_aside(lake, spec, request, report)
        for batch in batches:
            try:
                if isinstance(spec, TelemetrySpec):
                    try_delivery(lake, spec, batch)
                    continue
                parsed = parse_verified(lake, spec, batch)
                require_passed(batch, check_batch(lake, spec, batch, parsed))
            except Exception as error:
                report.fail(explain_failure(batch, "parse", error))
    log.info("%s: dry run of %d batch(es); nothing was kept.", spec.id, len(batches))
    return report


def _download_aside(
    lake: Lake, spec: RunnableSpec, request: Request, report: Report
) -> list[Batch]:
    with lake.db.transaction(force_rollback=True):
        # With its editions out of sight, bronze takes even an unchanged file as new.
        lake.db.execute("UPDATE bronze.batches SET dataset = '' WHERE dataset = %s", [spec.id])
        downloads = download_batches(
            lake, spec, year=request.year, files=request.files, is_forced=True
        )
    for failure in downloads.failures:
        report.fail(failure)
    return downloads.batches
