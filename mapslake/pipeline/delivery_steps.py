"""What `parse`, `check` and `upsert_silver` do to one delivery of telemetry."""

from mapslake.batches import Batch
from mapslake.lake import Lake
from mapslake.pipeline.report import log
from mapslake.pipeline.steps import log_rows, record_rows, require_passed, require_sound
from mapslake.quality.results import record_results
from mapslake.registry.telemetry import TelemetrySpec
from mapslake.telemetry.parsed import ParsedDelivery


def parse_verified(lake: Lake, spec: TelemetrySpec, batch: Batch) -> ParsedDelivery:
    from mapslake.telemetry.parse import parse_delivery

    require_sound(lake, batch)
    parsed = parse_delivery(lake, spec, batch)
    log_rows(batch, parsed.counts.iloc[0].tolist())
    return parsed


def parse_and_record(lake: Lake, spec: TelemetrySpec, batch: Batch) -> None:
    parsed = parse_verified(lake, spec, batch)
    parsed.save(lake.storage, batch.id)
    record_rows(lake, batch, parsed.left_out, parsed.counts.iloc[0].tolist())


def check_and_record(lake: Lake, spec: TelemetrySpec, batch: Batch) -> None:
    from mapslake.telemetry.check import check_delivery

    results = check_delivery(spec, ParsedDelivery.load(lake.storage, batch.id, with_samples=False))
    record_results(lake.db, spec.id, batch.id, results)
    require_passed(batch, results)


def try_delivery(lake: Lake, spec: TelemetrySpec, batch: Batch) -> None:
    from mapslake.telemetry.check import check_delivery

    require_passed(batch, check_delivery(spec, parse_verified(lake, spec, batch)))


def load_into_silver(lake: Lake, spec: TelemetrySpec, batch: Batch) -> None:
    from mapslake.telemetry.silver import upsert_delivery

    parsed = ParsedDelivery.load(lake.storage, batch.id, with_samples=True)
    load = upsert_delivery(lake.db, spec, batch, parsed)
    counts = (f"{count:,}" for count in load)
    log.info("%s: %s samples new, %s changed, %s as they were.", batch, *counts)


STEPS = {"parse": parse_and_record, "check": check_and_record, "upsert_silver": load_into_silver}
