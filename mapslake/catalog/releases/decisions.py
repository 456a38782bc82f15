"""Approves, rejects and withdraws. A decision is on one frozen release, never on a live table."""

from datetime import timedelta

from mapslake.catalog.releases.files import archive_files
from mapslake.catalog.releases.model import Decision, Release, Verdict
from mapslake.catalog.releases.records import (
    find_approval,
    hold_decisions,
    list_once_approved,
    restore_decisions,
    save_decision,
)
from mapslake.catalog.releases.tables import GoldTable
from mapslake.db.connection import Connection, fetch_value
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.quality.anomalies import Anomaly
from mapslake.records import require_signature


def approve_release(
    lake: Lake, table: GoldTable, release: Release, by: str, reason: str
) -> Decision:
    """Approving what is approved already changes nothing, and returns that approval."""
    table.require_licence()
    with hold_decisions(lake, table.name):
        approval = find_approval(lake.db, table.name)
        if approval and approval.release.is_same_as(release):
            return approval
        _refuse_retracted(lake, release)
        if list_new_anomalies(lake.db, release):
            _require_reason(reason, f"{table.name} has anomalies: say why they are acceptable")
        decision = _draft(lake, "approved", release, by, reason)
        archive_files(lake.storage, release)
        save_decision(lake, decision)
    return decision


def reject_release(lake: Lake, release: Release, by: str, reason: str) -> Decision:
    """The approved release, if there is one, stays public."""
    _require_reason(reason, f"{release.table}: say why the release is rejected")
    with hold_decisions(lake, release.table):
        approval = find_approval(lake.db, release.table)
        if approval and approval.release.is_same_as(release):
            raise MapslakeError(
                f"{release.table}: {release.short_hash} is approved. Withdraw it instead."
            )
        decision = _draft(lake, "rejected", release, by, reason)
        save_decision(lake, decision)
    return decision


def withdraw_release(
    lake: Lake, table: str, by: str, reason: str, pinned_hash: str | None = None
) -> Decision:
    _require_reason(reason, f"{table}: say why the release is withdrawn")
    with hold_decisions(lake, table):
        decision = _draft(lake, "withdrawn", require_approved(lake, table, pinned_hash), by, reason)
        save_decision(lake, decision)
    return decision


def require_approved(lake: Lake, table: str, pinned_hash: str | None = None) -> Release:
    restore_decisions(lake)
    approval = find_approval(lake.db, table)
    if not approval:
        raise MapslakeError(f"{table} has no approved release. `mapslake publish` lists them.")
    if pinned_hash is not None and not approval.release.has_hash(pinned_hash):
        raise MapslakeError(
            f"{table}: the approved release is {approval.release.short_hash}, not {pinned_hash!r}."
        )
    return approval.release


def list_new_anomalies(db: Connection, release: Release) -> list[Anomaly]:
    approved = list_once_approved(db, release.table)
    accepted = {anomaly.key for old in approved for anomaly in old.anomalies}
    return [anomaly for anomaly in release.anomalies if anomaly.key not in accepted]


def _draft(lake: Lake, verdict: Verdict, release: Release, by: str, reason: str) -> Decision:
    by, reason = by.strip(), reason.strip()
    require_signature(release.table, by, reason)
    # The latest decision is the one in force, even if the clock has been set back.
    now = fetch_value(
        lake.db,
        "SELECT greatest(clock_timestamp(), max(decided_at) + %s) FROM datastore.decisions"
        " WHERE dataset = %s",
        [timedelta(microseconds=1), release.table],
    )
    return Decision(verdict=verdict, decided_by=by, decided_at=now, reason=reason, release=release)


def _require_reason(reason: str, request: str) -> None:
    if not reason.strip():
        raise MapslakeError(f"{request} (--reason).")


def _refuse_retracted(lake: Lake, release: Release) -> None:
    query = "SELECT min(id) FROM bronze.batches WHERE status = 'retracted' AND id = ANY (%s)"
    if batch_id := fetch_value(lake.db, query, [[e.batch_id for e in release.editions]]):
        raise MapslakeError(
            f"{release.table}: release {release.short_hash} holds figures of batch {batch_id}, "
            "which was retracted. Run the dataset, then review it again."
        )
