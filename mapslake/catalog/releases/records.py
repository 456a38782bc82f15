"""Decisions in bronze storage, and the rows made from them. The record is written first."""

from collections.abc import Iterator
from contextlib import contextmanager

from psycopg.types.json import Jsonb

from mapslake.catalog.releases.model import APPROVED_FOLDER, Decision, Release
from mapslake.db.connection import Connection
from mapslake.lake import Lake
from mapslake.records import read_record, write_record

_FIELDS = ("verdict", "decided_by", "decided_at", "reason", "release")


@contextmanager
def hold_decisions(lake: Lake, table: str = "*") -> Iterator[None]:
    """One lock for all tables, so that a retraction finds every release that holds its figures."""
    with lake.lock("_releases"):
        restore_decisions(lake, table)
        yield


def save_decision(lake: Lake, decision: Decision) -> None:
    write_record(lake.storage, decision.path, decision)
    _register(lake.db, decision)


def restore_decisions(lake: Lake, table: str = "*") -> int:
    """Add to `datastore.decisions` the records that it lacks, and return how many they were."""
    known = {path for (path,) in lake.db.execute("SELECT record_path FROM datastore.decisions")}
    lacking = set(lake.storage.match_files(f"{APPROVED_FOLDER}/{table}/decisions/*.json")) - known
    # All or none: an approval without its withdrawal would be published again.
    with lake.db.transaction():
        for path in sorted(lacking):
            _register(lake.db, read_record(lake.storage, path, Decision))
    return len(lacking)


def find_approval(db: Connection, table: str) -> Decision | None:
    """Return the approval in force, if there is one."""
    return next(iter(_select(db, "approved_releases", table)), None)


def list_decisions(db: Connection, table: str) -> list[Decision]:
    """The newest first."""
    return _select(db, "decisions", table)


def list_once_approved(db: Connection, table: str) -> list[Release]:
    """The newest first."""
    return [d.release for d in list_decisions(db, table) if d.verdict == "approved"]


def list_tables_holding(db: Connection, batch_id: int) -> list[str]:
    """Return the datasets and marts whose approved release has figures of an edition."""
    query = "SELECT dataset FROM datastore.approved_releases WHERE release::jsonb @> %s ORDER BY 1"
    return [name for (name,) in db.execute(query, [Jsonb({"editions": [{"batch_id": batch_id}]})])]


def _select(db: Connection, relation: str, table: str) -> list[Decision]:
    rows = db.execute(
        "SELECT verdict, decided_by, decided_at, reason, release"
        f" FROM datastore.{relation} WHERE dataset = %s ORDER BY decided_at DESC",
        [table],
    )
    return [Decision.model_validate(dict(zip(_FIELDS, row, strict=True))) for row in rows]


def _register(db: Connection, decision: Decision) -> None:
    release = decision.release
    db.execute(
        "INSERT INTO datastore.decisions VALUES (%s, %s, %s, %s, %s, %s, %s, %s)"
        " ON CONFLICT DO NOTHING",
        [
            *(decision.path, release.table, release.hash, decision.verdict, decision.decided_by),
            *(decision.decided_at, decision.reason, release.model_dump_json()),
        ],
    )
