"""A batch is one edition of one dataset: the files of one year, or all of them if it has none."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from mapslake.lake import Lake


@dataclass(frozen=True)
class BatchFile:
    name: str
    """As the publisher or the uploader named it."""
    path: str
    """Relative to the lake's storage."""
    sha256: str
    size_bytes: int
    url: str | None
    entry: str | None
    """The `key` of the spec's `files` entry that it came from; None for an upload."""


@dataclass(frozen=True)
class Batch:
    id: int
    dataset: str
    year: int | None
    origin: Literal["source", "upload"]
    acquired_at: datetime
    files: tuple[BatchFile, ...]
    status: str
    project: str | None = None
    """Set for a delivery of telemetry."""

    def __str__(self) -> str:
        if self.project:
            return f"{self.dataset} batch {self.id} ({self.project})"
        return self.dataset if self.year is None else f"{self.dataset} {self.year}"


def list_archived(lake: Lake) -> list[str]:
    """Return the datasets that have an edition."""
    rows = lake.db.execute("SELECT DISTINCT dataset FROM bronze.batches ORDER BY 1")
    return [dataset for (dataset,) in rows]


def find_batches(lake: Lake, condition: str, *parameters: Any) -> list[Batch]:
    """Return the rows of `bronze.batches` that meet an SQL condition, oldest first."""
    rows = lake.db.execute(
        "SELECT id, dataset, year, origin, acquired_at, files, status, project FROM bronze.batches"
        f" WHERE {condition} ORDER BY acquired_at, id",
        parameters,
    )
    return [
        Batch(id, dataset, year, origin, at, tuple(BatchFile(**file) for file in files), *rest)
        for id, dataset, year, origin, at, files, *rest in rows
    ]
