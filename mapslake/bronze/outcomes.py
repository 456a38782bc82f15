"""What became of each edition: accepted, refused or retracted.

These records let a rebuild repeat the lake's history instead of judging it again.
"""

import posixpath
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from mapslake.lake import Lake
from mapslake.records import read_record, write_record
from mapslake.resources import read_sql

Kind = Literal["accepted", "refused", "retracted"]


class Outcome(BaseModel, frozen=True, defer_build=True):
    format_version: Literal[1] = 1
    kind: Kind
    at: datetime
    by: str | None = None
    reason: str | None = None
    stage: str | None = None
    fingerprint: str | None = None
    """Of what refused it: under another spec it is tried again."""


def save_outcome(lake: Lake, record_path: str, outcome: Outcome) -> None:
    """Write the record, then its columns of `bronze.batches`."""
    write_record(lake.storage, _locate(record_path, outcome.kind), outcome)
    _apply(lake, record_path, outcome)


def read_outcome(lake: Lake, record_path: str, kind: Kind) -> Outcome | None:
    try:
        return read_record(lake.storage, _locate(record_path, kind), Outcome)
    except FileNotFoundError:
        return None


def record_outcomes(lake: Lake, dataset: str) -> None:
    """Write the records of batches that were accepted or refused and have none yet."""
    rows = lake.db.execute(read_sql("bronze/unrecorded_outcomes"), {"dataset": dataset}).fetchall()
    for record_path, kind, at, reason, stage, fingerprint in rows:
        if not (lake.storage / _locate(record_path, kind)).exists():
            outcome = Outcome(kind=kind, at=at, reason=reason, stage=stage, fingerprint=fingerprint)
            save_outcome(lake, record_path, outcome)


def restore_outcomes(lake: Lake, source: str, dataset: str, until: datetime | None = None) -> None:
    """Apply the records that the database lacks, except retractions from `until` on."""
    stored = set(lake.storage.match_files(f"bronze/{source}/*/_metadata/outcomes/{dataset}_*.json"))
    rows = lake.db.execute(read_sql("bronze/open_outcomes"), {"dataset": dataset}).fetchall()
    for record_path, kind in rows:
        outcome = _locate(record_path, kind) in stored and read_outcome(lake, record_path, kind)
        if outcome and not (kind == "retracted" and until and outcome.at >= until):
            _apply(lake, record_path, outcome)


def _locate(record_path: str, kind: Kind) -> str:
    folder, name = posixpath.split(record_path)
    return f"{folder}/outcomes/{name.removesuffix('.json')}.{kind}.json"


def _apply(lake: Lake, record_path: str, outcome: Outcome) -> None:
    changes = {
        "accepted": "accepted_at = %(at)s WHERE",
        "refused": "status = 'failed', processed_at = %(at)s, error_message = %(reason)s,"
        " failed_stage = %(stage)s, fingerprint = %(fingerprint)s WHERE accepted_at IS NULL AND",
        "retracted": "status = 'retracted', retracted_at = %(at)s, retracted_by = %(by)s,"
        " retraction_reason = %(reason)s WHERE",
    }
    lake.db.execute(
        f"UPDATE bronze.batches SET {changes[outcome.kind]} record_path = %(record_path)s",
        {**dict(outcome), "record_path": record_path},
    )
