"""Delivers events to OPENLINEAGE_URL. They wait in the database until the receiver takes them."""

import logging
from datetime import timedelta

from psycopg.types.json import Json

from mapslake.catalog.faults import clear_fault, record_fault
from mapslake.catalog.remote import Remote, RemoteError, share_allowance
from mapslake.lake import Lake

log = logging.getLogger("mapslake")

CATALOG = "openlineage"
KEPT = timedelta(days=30)
_TAKE_OLDEST = (
    "DELETE FROM private.lineage_outbox WHERE id = (SELECT id FROM private.lineage_outbox"
    " ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING event"
)


def send_event(lake: Lake, event: object, run_id: str) -> None:
    lake.db.execute("INSERT INTO private.lineage_outbox (event) VALUES (%s)", [Json(event)])
    try:
        deliver_events(lake, run_id)
    except RemoteError as error:
        log.warning("%s", error)


def deliver_events(lake: Lake, run_id: str | None = None) -> int:
    """Send what is waiting, oldest first, and return how many. A run gives up within a second."""
    db, settings, count = lake.db, lake.settings, 0
    remote = Remote(settings.openlineage_url or "", settings.openlineage_token)
    with share_allowance(lake, remote, CATALOG, run_id):
        if remote.is_spent:
            return 0
        db.execute("DELETE FROM private.lineage_outbox WHERE queued_at < now() - %s", [KEPT])
        try:
            while _deliver_oldest(lake, remote):
                count += 1
        except RemoteError as error:
            step = "The events are kept: the next run or `mapslake catalog sync` sends them."
            record_fault(db, CATALOG, "", f"{error} {step}")
            raise RemoteError(f"OpenLineage: {error} {step}") from None
    clear_fault(db, CATALOG, "")
    return count


def _deliver_oldest(lake: Lake, remote: Remote) -> bool:
    with lake.db.transaction():
        row = lake.db.execute(_TAKE_OLDEST).fetchone()
        if row is None:
            return False
        try:
            remote.call("POST", lake.settings.openlineage_endpoint.lstrip("/"), row[0])
        except RemoteError as error:
            if error.status not in (400, 413, 422):
                raise
            # Kept, it would hold back every later event.
            job = row[0].get("job", {}).get("name")
            log.warning("OpenLineage: an event of %s is refused, and dropped: %s", job, error)
    return True
