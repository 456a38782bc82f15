"""The immutable JSON record of each edition and failed attempt, and the rows made from it.

A record is written before its rows, so storage is never behind the database.
"""

import posixpath
import re
from collections.abc import Iterator
from datetime import datetime
from typing import Literal, TypedDict

from psycopg.types.json import Jsonb
from pydantic import BaseModel

from mapslake.batches import BatchFile
from mapslake.db.connection import fetch_value
from mapslake.lake import Lake
from mapslake.records import read_record, write_record
from mapslake.resources import read_sql
from mapslake.storage import Storage

TIMESTAMP = r"\d{8}T\d{12}Z"


class Sender(TypedDict, total=False):
    """Whom a delivery of telemetry is from."""

    project: str
    uploader: str | None
    source_type: str


class Record(BaseModel, frozen=True, defer_build=True):
    format_version: Literal[1] = 1
    source: str
    dataset: str
    year: int | None
    origin: Literal["source", "upload"]
    acquired_at: datetime
    run_id: str | None
    status: Literal["completed", "failed"] = "completed"
    batch_id: int | None = None
    files: tuple[BatchFile, ...] = ()
    url: str | None = None
    """Where a failed attempt went."""
    error_message: str | None = None
    project: str | None = None
    uploader: str | None = None
    source_type: str | None = None

    @property
    def folder(self) -> str:
        return f"bronze/{self.source}/{self.year or 'undated'}"

    @property
    def stem(self) -> str:
        return f"{self.dataset}_{self.acquired_at:%Y%m%dT%H%M%S%fZ}"

    @property
    def path(self) -> str:
        suffix = ".failed.json" if self.status == "failed" else ".json"
        return f"{self.folder}/_metadata/{self.stem}{suffix}"


def save_record(lake: Lake, record: Record) -> None:
    write_record(lake.storage, record.path, record)
    _register(lake, record)


def list_records(storage: Storage, source: str = "*", dataset: str | None = None) -> Iterator[str]:
    name = re.compile(rf"{dataset or '[a-z0-9_]+'}_{TIMESTAMP}(\.failed)?\.json")
    for path in storage.match_files(f"bronze/{source}/*/_metadata/*.json"):
        if name.fullmatch(posixpath.basename(path)):
            yield path


def restore_rows(
    lake: Lake, source: str = "*", dataset: str | None = None, until: datetime | None = None
) -> list[Record]:
    """Add to `bronze.batches` and `bronze.ingestion_log` the records that they lack; return those.

    On an empty database this rebuilds both tables, with the same batch ids.
    """
    known = lake.db.execute(read_sql("bronze/known_records"), {"dataset": dataset})
    lacking = set(list_records(lake.storage, source, dataset)) - {path for (path,) in known}
    records = [read_record(lake.storage, path, Record) for path in lacking]
    records.sort(key=lambda record: record.acquired_at)
    records = [record for record in records if not until or record.acquired_at < until]
    if last_id := max((record.batch_id or 0 for record in records), default=0):
        lake.db.execute(read_sql("bronze/reserve_ids"), {"last_id": last_id})
    for record in records:
        _register(lake, record)
    return records


def _register(lake: Lake, record: Record) -> None:
    row = record.model_dump() | {"record_path": record.path}
    row["files"] = Jsonb(row["files"])
    if record.files:
        _list_checksums(lake, record)
    with lake.db.transaction():
        if record.files:
            row["batch_id"] = fetch_value(lake.db, read_sql("bronze/insert_batch"), row)
        lake.db.execute(read_sql("bronze/insert_log"), row)


def _list_checksums(lake: Lake, record: Record) -> None:
    """Replace the folder's list with a longer one. Other datasets of the source share it."""
    path = f"{record.folder}/_metadata/checksums.sha256"
    new = [f"{f.sha256}  {posixpath.relpath(f.path, record.folder)}" for f in record.files]
    with lake.lock(path):
        stored = lake.storage / path
        old = stored.read_text().splitlines() if stored.exists() else []
        with lake.storage.write(path) as file:
            file.write("".join(f"{line}\n" for line in dict.fromkeys(old + new)).encode())
