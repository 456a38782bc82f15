"""`publish: auto`: approves a release unless something in it needs a person."""

import logging

from mapslake.catalog.releases.decisions import approve_release, list_new_anomalies
from mapslake.catalog.releases.records import find_approval, hold_decisions, list_decisions
from mapslake.catalog.releases.tables import GoldTable, NotPublishableError
from mapslake.db.connection import Connection, fetch_value
from mapslake.hashes import hash_values
from mapslake.lake import Lake

log = logging.getLogger("mapslake")

AUTO = "publish: auto"


def is_auto_review_due(db: Connection, table: GoldTable) -> bool:
    if table.publish != "auto":
        return False
    query = "SELECT fingerprint FROM datastore.auto_reviews WHERE dataset = %s"
    return _fingerprint(db, table) not in (None, fetch_value(db, query, [table.name]))


def approve_automatically(lake: Lake, table: GoldTable) -> None:
    # Under one lock, so that a steward's withdrawal cannot fall between the look and the approval.
    with hold_decisions(lake, table.name):
        fingerprint = _fingerprint(lake.db, table)
        try:
            held_because = _approve_or_hold(lake, table)
        except NotPublishableError as refusal:
            held_because = str(refusal)
        lake.db.execute(
            "INSERT INTO datastore.auto_reviews VALUES (%s, %s, %s) ON CONFLICT (dataset) DO UPDATE"
            " SET fingerprint = excluded.fingerprint, held_because = excluded.held_because,"
            " reviewed_at = now()",
            [table.name, fingerprint, held_because],
        )
    if held_because:
        log.warning(
            "%s: held back from automatic approval. %s\nSee `mapslake approve %s`.",
            *(table.name, held_because, table.name),
        )


def _approve_or_hold(lake: Lake, table: GoldTable) -> str | None:
    """Return why the release waits for a steward, if it does."""
    from mapslake.catalog.releases.freeze import freeze_release

    table.require_licence()
    release = freeze_release(lake, table)
    approval, decisions = find_approval(lake.db, table.name), list_decisions(lake.db, table.name)
    if approval and approval.release.is_same_as(release):
        return None
    if decisions and decisions[0].verdict != "approved":
        return f"The last release was {decisions[0].verdict} by {decisions[0].decided_by}."
    if anomalies := list_new_anomalies(lake.db, release):
        return "\n".join(anomaly.message for anomaly in anomalies)
    if failed := [check for check in release.checks if check.outcome not in ("passed", "warned")]:
        return f"{failed[0].subject} has not passed the check {failed[0].name!r}."
    approve_release(lake, table, release, AUTO, "No check failed, and there is no new anomaly.")
    log.info("%s: release %s is approved automatically.", table.name, release.short_hash)
    return None


def _fingerprint(db: Connection, table: GoldTable) -> str | None:
    """Covers the builds of gold and the right to publish. None while gold is empty."""
    builds = db.execute(
        "SELECT dataset, year, fingerprint FROM silver.gold_builds WHERE dataset = ANY (%s)"
        " ORDER BY dataset, year",
        [[table.name, *(source.id for source in table.sources)]],
    ).fetchall()
    rights = [(source.licence, source.privacy, source.publish) for source in table.sources]
    return hash_values(builds, rights) if builds else None
