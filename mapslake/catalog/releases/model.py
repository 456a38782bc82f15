"""A release and a decision, as they are written to storage."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict

from mapslake.catalog.releases.tables import ColumnNote
from mapslake.quality.anomalies import Anomaly

# No source can have this name, so bronze's editions never mix with these.
APPROVED_FOLDER = "bronze/_releases"
DRAFT_FOLDER = "releases"
SHORTEST_HASH = 8

Verdict = Literal["approved", "rejected", "withdrawn"]


@dataclass(frozen=True)
class Column:
    name: str
    sql_type: str
    is_key: bool
    note: ColumnNote


@dataclass(frozen=True)
class SourceFile:
    name: str
    url: str | None
    sha256: str


@dataclass(frozen=True)
class Edition:
    dataset: str
    period: str
    first_date: date
    last_date: date
    batch_id: int
    acquired_at: datetime
    files: tuple[SourceFile, ...]


@dataclass(frozen=True)
class Check:
    subject: str
    name: str
    outcome: str
    detail: str | None


class Release(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    table: str
    hash: str
    """The SHA-256 of its CSV file."""
    parquet_sha256: str
    frozen_at: datetime
    row_count: int
    columns: tuple[Column, ...]
    editions: tuple[Edition, ...]
    checks: tuple[Check, ...]
    anomalies: tuple[Anomaly, ...]

    @property
    def short_hash(self) -> str:
        return self.hash[:12]

    @property
    def datasets(self) -> set[str]:
        return {edition.dataset for edition in self.editions}

    @property
    def checksums(self) -> dict[str, str]:
        return {"csv": self.hash, "parquet": self.parquet_sha256}

    def has_hash(self, start: str) -> bool:
        return len(start) >= SHORTEST_HASH and self.hash.startswith(start.lower())

    def is_same_as(self, other: "Release") -> bool:
        """The same figures, with the same meaning."""
        return (self.hash, self.columns) == (other.hash, other.columns)


class Decision(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    format_version: Literal[1] = 1
    verdict: Verdict
    decided_by: str
    decided_at: datetime
    reason: str
    release: Release

    @property
    def path(self) -> str:
        name = f"{self.verdict}-{self.decided_at.astimezone(UTC):%Y%m%dT%H%M%S%fZ}.json"
        return f"{APPROVED_FOLDER}/{self.release.table}/decisions/{name}"
