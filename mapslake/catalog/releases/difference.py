"""What changed between two releases of a table."""

from dataclasses import dataclass, field
from typing import Any

import duckdb
import pyarrow as pa

from mapslake.catalog.releases.export import ARROW_TYPES
from mapslake.catalog.releases.files import find_file
from mapslake.catalog.releases.model import Column, Release
from mapslake.storage import Storage


@dataclass(frozen=True)
class ColumnChange:
    column: str
    cell_count: int
    row: str
    """The key of the row that changed most, with its two values."""
    old: Any
    new: Any


@dataclass
class Difference:
    periods_added: list[str]
    periods_removed: list[str]
    columns_added: list[str]
    columns_removed: list[str]
    columns_redescribed: list[str]
    rows_added: int = 0
    rows_removed: int = 0
    changes: list[ColumnChange] = field(default_factory=list)
    """Among the rows that both releases have."""


def compare_releases(storage: Storage, old: Release, new: Release) -> Difference:
    old_columns, columns = ({c.name: c for c in release.columns} for release in (old, new))
    old_periods, periods = ({e.period for e in release.editions} for release in (old, new))
    common = [(old_columns[name], c) for name, c in columns.items() if name in old_columns]
    difference = Difference(
        periods_added=sorted(periods - old_periods),
        periods_removed=sorted(old_periods - periods),
        columns_added=[name for name in columns if name not in old_columns],
        columns_removed=[name for name in old_columns if name not in columns],
        columns_redescribed=[after.name for before, after in common if before != after],
    )
    if old.hash == new.hash:
        return difference
    old_key, key = ([c.name for c in r.columns if c.is_key] for r in (old, new))
    if not key or key != old_key:  # No row can be matched with another.
        difference.rows_added, difference.rows_removed = new.row_count, old.row_count
        return difference
    compared = [(before, after) for before, after in common if not after.is_key]
    measures = ["count(*)", *(_measure(key, before, after) for before, after in compared)]
    query = (
        f"SELECT {', '.join(measures)} FROM read_parquet(?) AS old JOIN read_parquet(?) AS new"
        f" USING ({', '.join(map(_quote, key))})"
    )
    with (
        storage.local_copy(find_file(storage, old, "parquet")) as old_path,
        storage.local_copy(find_file(storage, new, "parquet")) as new_path,
        duckdb.connect() as engine,
    ):
        [(matched, *found)] = engine.execute(query, [str(old_path), str(new_path)]).fetchall()
    difference.rows_added = new.row_count - matched
    difference.rows_removed = old.row_count - matched
    difference.changes = [
        ColumnChange(column.name, count, *largest)
        for (_, column), (count, largest) in zip(compared, found, strict=True)
        if count
    ]
    return difference


def _measure(key: list[str], before: Column, after: Column) -> str:
    """SQL for how many of a column's cells differ, and for the one that differs most."""
    old, new, size = f"old.{_quote(after.name)}", f"new.{_quote(after.name)}", "0"
    if all(ARROW_TYPES.get(c.sql_type) in (pa.int64(), pa.float64()) for c in (before, after)):
        size = f"abs(coalesce({new}::double, 0) - coalesce({old}::double, 0))"
    else:
        old, new = f"{old}::text", f"{new}::text"
    row = f"concat_ws(' ', {', '.join(map(_quote, key))})"
    differs = f"{old} IS DISTINCT FROM {new}"
    largest = f"arg_max(({row}, {old}, {new}), CASE WHEN {differs} THEN {size} END)"
    return f"(count_if({differs}), {largest})"


def _quote(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
