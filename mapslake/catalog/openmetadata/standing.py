"""How a dataset stands: its latest editions, its checks and its five metrics."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from psycopg import sql

from mapslake.catalog.openmetadata.server import Json
from mapslake.db.connection import Connection, fetch_value
from mapslake.gold.table import read_columns
from mapslake.resources import read_sql
from mapslake.statuses import status_column


class Edition(NamedTuple):
    batch_id: int
    year: int | None
    status: str
    failed_stage: str | None
    acquired_at: datetime
    last_modified: str | None


class Check(NamedTuple):
    name: str
    metric: str
    column: str | None
    evaluations: int
    failed: int
    not_evaluated: int
    warned: int
    years_at_fault: str | None
    checked_at: datetime


@dataclass(frozen=True)
class Standing:
    editions: list[Edition]
    checks: list[Check]
    year_count: int

    @classmethod
    def read(cls, db: Connection, name: str, datasets: list[str]) -> "Standing":
        """`datasets` are those whose files go into the node `name`: usually just itself."""
        rows = db.execute(read_sql("lineage/latest_editions"), [datasets])
        editions = [Edition(*row) for row in rows]
        parameters = {"dataset": name, "batches": [edition.batch_id for edition in editions]}
        checks = [Check(*row) for row in db.execute(read_sql("lineage/current_checks"), parameters)]
        years = fetch_value(db, read_sql("lineage/count_years"), parameters)
        return cls(editions, checks, years)

    @property
    def is_bronze_valid(self) -> bool:
        return bool(self.editions) and all(
            e.status in ("checked", "loaded") or e.failed_stage == "upsert_silver"
            for e in self.editions
        )

    @property
    def is_silver_valid(self) -> bool:
        is_loaded = bool(self.editions) and all(e.status == "loaded" for e in self.editions)
        return is_loaded and not any(c.failed or c.not_evaluated for c in self.checks)


def measure(db: Connection, dataset: str, standing: Standing) -> Json:
    """A metric with nothing to measure it on is None."""
    metrics: Json = {"completenessPct": _measure_completeness(db, dataset)}
    for metric in ("uniqueness", "validity", "consistency"):
        checks = [check for check in standing.checks if check.metric == metric]
        count = sum(check.evaluations for check in checks)
        faults = sum(check.failed + check.not_evaluated + check.warned for check in checks)
        metrics[f"{metric}Pct"] = round(100 * (count - faults) / count, 2) if count else None
    days, basis = _measure_timeliness(db, standing.editions)
    return metrics | {"timelinessDays": days, "timelinessFrom": basis}


def _measure_completeness(db: Connection, dataset: str) -> float | None:
    columns = read_columns(db, dataset)
    figures = [sql.Identifier(name) for name in columns if status_column(name) in columns]
    if not figures:
        return None
    filled = sql.SQL(" + ").join(sql.SQL("count({})").format(name) for name in figures)
    query = sql.SQL("SELECT trunc(100.0 * ({}) / nullif(count(*) * {}, 0), 2)::float8 FROM {}")
    return fetch_value(db, query.format(filled, len(figures), sql.Identifier("gold", dataset)))


def _measure_timeliness(db: Connection, editions: list[Edition]) -> tuple[int | None, str | None]:
    loaded = [edition for edition in editions if edition.status == "loaded"]
    if not loaded:
        return None, None
    newest = max(loaded, key=lambda edition: (edition.year or 0, edition.acquired_at))
    query = (
        "SELECT max(end_date) FROM silver.periods JOIN silver.batch_periods ON period_id = id"
        " WHERE batch_id = %s"
    )
    published, basis = fetch_value(db, query, [newest.batch_id]), "the end of its last period"
    with suppress(ValueError):
        published = parsedate_to_datetime(newest.last_modified or "").date()
        basis = "the server's Last-Modified"
    if published is None:
        return None, None
    return max(0, (newest.acquired_at.date() - published).days), basis
