"""Decisions in bronze storage, and the rows made from them. The record is written first."""

from mapslake.catalog.releases.model import APPROVED_FOLDER, Decision
from mapslake.db.connection import Connection
from mapslake.lake import Lake
from mapslake.records import read_record, write_record

_FIELDS = ("verdict", "decided_by", "decided_at", "reason", "release")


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
