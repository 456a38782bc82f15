"""What `parse`, `check` and `upsert_silver` do to one batch."""

import pandas as pd

from mapslake.batches import Batch
from mapslake.bronze.archive import verify_batch
from mapslake.db.frames import copy_into
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.parsed import ParsedBatch, work_folder
from mapslake.pipeline.report import log
from mapslake.quality.results import CheckResult, record_results
from mapslake.registry.spec import DatasetSpec
from mapslake.silver.upsert import upsert_batch


def parse_verified(lake: Lake, spec: DatasetSpec, batch: Batch) -> ParsedBatch:
    from mapslake.parse.batch import parse_batch

    require_sound(lake, batch)
    parsed = parse_batch(lake, spec, batch)
    log_rows(batch, _count_rows(parsed))
    return parsed


def _count_rows(parsed: ParsedBatch) -> list[int]:
    return [parsed.rows_loaded, *map(parsed.count_left_out, ("set_aside", "rejected"))]


def require_sound(lake: Lake, batch: Batch) -> None:
    if damage := verify_batch(lake.storage, batch):
        raise MapslakeError(" ".join(damage))


def log_rows(batch: Batch, counts: list[int]) -> None:
    """`counts` has the rows loaded, set aside and rejected."""
    log.info(
        "%s: %s rows read, %s set aside, %s rejected.",
        batch,
        *(f"{n:,}" for n in (sum(counts), *counts[1:])),
    )


def parse_and_record(lake: Lake, spec: DatasetSpec, batch: Batch) -> None:
    parsed = parse_verified(lake, spec, batch)
    parsed.save(lake.storage, batch.id)
    record_rows(lake, batch, parsed.left_out, _count_rows(parsed))


def record_rows(lake: Lake, batch: Batch, left_out: pd.DataFrame, counts: list[int]) -> None:
    with lake.db.transaction():
        lake.db.execute("DELETE FROM quality.left_out_rows WHERE batch_id = %s", [batch.id])
        copy_into(lake.db, "quality.left_out_rows", left_out.assign(batch_id=batch.id))
        lake.db.execute(
            "UPDATE bronze.batches SET rows_loaded = %s, rows_set_aside = %s, rows_rejected = %s"
            " WHERE id = %s",
            [*counts, batch.id],
        )


def check_and_record(lake: Lake, spec: DatasetSpec, batch: Batch) -> None:
    from mapslake.quality.check import check_batch

    results = check_batch(lake, spec, batch, ParsedBatch.load(lake.storage, batch.id))
    record_results(lake.db, spec.id, batch.id, results)
    require_passed(batch, results)


def require_passed(batch: Batch, results: list[CheckResult]) -> None:
    for result in results:
        if result.outcome == "warned":
            log.warning("%s: %s", batch, result)
    if blocking := [str(result) for result in results if result.is_blocking]:
        names = ", ".join(file.name for file in batch.files)
        heading = f"{names} was not loaded; silver and gold keep what they had."
        raise MapslakeError("\n".join([heading, *blocking]))
    log.info("%s: %d checks passed.", batch, len(results))


def load_into_silver(lake: Lake, spec: DatasetSpec, batch: Batch) -> None:
    load = upsert_batch(lake.db, spec, batch, ParsedBatch.load(lake.storage, batch.id))
    log.info(
        "%s: %s values opened and %s closed in silver.",
        batch,
        f"{load.opened:,}",
        f"{load.closed:,}",
    )


def discard_work(lake: Lake, batch: Batch) -> None:
    folder = lake.storage / work_folder(batch.id)
    if folder.exists():
        folder.fs.rm(folder.path, recursive=True)


STEPS = {"parse": parse_and_record, "check": check_and_record, "upsert_silver": load_into_silver}
