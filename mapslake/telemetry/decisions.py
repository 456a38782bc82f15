"""Certifications and withdrawals: immutable records in bronze, and the rows made from them.

A record names deliveries by their own records, which outlive any database.
"""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Literal

from pydantic import BaseModel

from mapslake.batches import Batch, find_batches
from mapslake.db.connection import fetch_value
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.records import read_record, require_signature, write_record
from mapslake.registry.telemetry import TelemetrySpec
from mapslake.resources import read_sql

Action = Literal["certify", "withdraw"]


class Decision(BaseModel, frozen=True, defer_build=True):
    format_version: Literal[1] = 1
    action: Action
    delivery: str
    decided_at: datetime
    decided_by: str
    reason: str | None
    effective_from: datetime | None
    supersedes: list[str]


def certify_delivery(
    lake: Lake,
    spec: TelemetrySpec,
    batch_id: int,
    by: str,
    *,
    reason: str | None = None,
    effective_from: datetime | None = None,
    supersedes: Sequence[int] = (),
) -> None:
    """Let a delivery into gold at its next refresh. The caller holds the dataset's lock."""
    batch = find_delivery(lake, spec, batch_id)
    if batch.status != "loaded":
        cause = "was withdrawn" if batch.status == "retracted" else "has not passed its checks"
        raise MapslakeError(f"{batch} {cause}, so it cannot be certified. Deliver it again.")
    for other in (find_delivery(lake, spec, number) for number in supersedes):
        if other.project != batch.project or other.acquired_at >= batch.acquired_at:
            raise MapslakeError(
                f"{batch} can supersede only earlier batches of its project, not {other}."
            )
    _decide(lake, spec, batch, "certify", by, reason, effective_from, supersedes)


def withdraw_delivery(
    lake: Lake, spec: TelemetrySpec, batch_id: int, by: str, reason: str | None = None
) -> None:
    """Take a delivery out of gold at its next refresh. The caller holds the dataset's lock."""
    batch = find_delivery(lake, spec, batch_id)
    if batch.status != "retracted":
        _decide(lake, spec, batch, "withdraw", by, reason)


def find_delivery(lake: Lake, spec: TelemetrySpec, batch_id: int) -> Batch:
    for batch in find_batches(lake, "dataset = %s AND id = %s::numeric", spec.id, batch_id):
        return batch
    raise MapslakeError(f"{spec.id} has no batch {batch_id}. See `mapslake deliveries {spec.id}`.")


def list_undecided(lake: Lake, spec: TelemetrySpec) -> list[Batch]:
    """Return the deliveries that passed their checks and wait to be certified."""
    undecided = "id NOT IN (SELECT batch_id FROM bronze.delivery_decisions)"
    return find_batches(lake, f"dataset = %s AND status = 'loaded' AND {undecided}", spec.id)


def restore_decisions(lake: Lake, source: str = "*", dataset: str = "*") -> None:
    """Add the records that `bronze.delivery_decisions` lacks. Restore the batches first."""
    known = {
        path for (path,) in lake.db.execute("SELECT record_path FROM bronze.delivery_decisions")
    }
    for path in lake.storage.match_files(f"bronze/{source}/_decisions/{dataset}/2*.json"):
        if path not in known:
            _register(lake, path, read_record(lake.storage, path, Decision))


def _decide(
    lake: Lake,
    spec: TelemetrySpec,
    batch: Batch,
    action: Action,
    by: str,
    reason: str | None,
    effective_from: datetime | None = None,
    supersedes: Sequence[int] = (),
) -> None:
    def find_record(batch_id: int) -> str:
        query = "SELECT record_path FROM bronze.batches WHERE id = %s"
        return str(fetch_value(lake.db, query, [batch_id]))

    require_signature(batch, by, reason)
    # Decisions are ordered by time, so a clock that is set back must not reorder them.
    now = datetime.now(UTC)
    last = fetch_value(lake.db, "SELECT max(decided_at) FROM bronze.delivery_decisions") or now
    now = max(now, last.astimezone(UTC) + timedelta(microseconds=1))
    decision = Decision(
        action=action,
        delivery=find_record(batch.id),
        decided_at=now,
        decided_by=by,
        reason=reason,
        effective_from=effective_from,
        supersedes=list(map(find_record, supersedes)),
    )
    path = f"bronze/{spec.source}/_decisions/{spec.id}/{now:%Y%m%dT%H%M%S%fZ}.json"
    write_record(lake.storage, path, decision)
    _register(lake, path, decision)


def _register(lake: Lake, path: str, decision: Decision) -> None:
    lake.db.execute(read_sql("telemetry/insert_decision"), dict(decision) | {"path": path})
