"""Puts the cells of records into one row per territory, period and dimensions."""

import numpy as np
import pandas as pd

from mapslake.errors import FileError
from mapslake.parse.cells import Cells
from mapslake.parse.numbers import MAX_EXACT_INTEGER
from mapslake.registry.spec import DatasetSpec
from mapslake.statuses import Status, status_column

ORIGIN = ["file_name", "row_number"]
NO_CELL = -1
"""The status, until the table is finished, of a figure that no row of the files holds."""


def assemble(
    spec: DatasetSpec, records: pd.DataFrame, cells: dict[str, Cells], key: list[str]
) -> pd.DataFrame:
    """`records` are some of those that the cells refer to, indexed by their number.

    A variable that has several cells for one key and no aggregate gets a row for each.
    """
    groups = records.groupby(key, sort=False, dropna=False).ngroup().to_numpy()
    firsts = np.unique(groups, return_index=True)[1]
    size = 1 + max((int(c.records.max(initial=0)) for c in cells.values()), default=0)
    positions = records.index.get_indexer(np.arange(size))

    repeats: dict[int, int] = {}

    def place(name: str) -> Cells:
        """Return a variable's cells, with their slots in place of their records."""
        found = Cells(positions[cells[name].records], cells[name].values, cells[name].statuses)
        found = found.keep(found.records >= 0)
        slots = groups[found.records]
        if spec.find_aggregate(name):
            return _aggregate(spec, name, slots, found, records)
        if len(slots) and np.bincount(slots).max() > 1:
            slots = slots + len(firsts) * pd.Series(slots).groupby(slots).cumcount().to_numpy()
            is_repeat = slots >= len(firsts)
            repeats.update(zip(slots[is_repeat], found.records[is_repeat], strict=True))
        return Cells(slots, found.values, found.statuses)

    placed = {name: place(name) for name in cells}
    all_slots = np.append(np.arange(len(firsts)), np.array(sorted(repeats), int))
    origins = np.append(firsts, np.array([repeats[slot] for slot in sorted(repeats)], int))
    columns = {}
    for name in cells:
        found, is_text = placed.pop(name), spec.variables[name].is_text
        values = np.full(len(origins), np.nan, object if is_text else float)
        statuses = np.full(len(origins), NO_CELL, np.int8)
        at = all_slots.searchsorted(found.records) if repeats else found.records
        values[at], statuses[at] = found.values, found.statuses
        columns[name] = pd.array(values, "str") if is_text else values
        columns[status_column(name)] = statuses
    heads = records[[*key, *ORIGIN]].iloc[origins].reset_index(drop=True)
    return pd.concat([heads, pd.DataFrame(columns, heads.index, copy=False)], axis="columns")


def _aggregate(
    spec: DatasetSpec, name: str, groups: np.ndarray, cells: Cells, records: pd.DataFrame
) -> Cells:
    """A figure with a missing or withheld part is empty, never a partial result."""
    aggregate = spec.find_aggregate(name)
    kind = "str" if cells.values.dtype == object else None
    grouped = pd.Series(cells.values, dtype=kind).groupby(groups)
    if aggregate == "same" and (counts := grouped.nunique()).max() > 1:
        clash = records.iloc[cells.records[groups == counts.idxmax()]]
        rows = ", ".join(map(str, clash["row_number"].head(9)))
        raise FileError(
            f"{clash['file_name'].iloc[0]}: the rows {rows} "
            f"are about one territory and differ in {name}. Give it another `aggregate`, or "
            "choose among them with `where`."
        )
    functions = {"count": "sum", "distinct": "nunique", "any": "max", "same": "first"}
    result = grouped.agg(functions.get(str(aggregate), aggregate))
    values = result.to_numpy(object if spec.variables[name].is_text else float, copy=True)
    statuses = pd.Series(cells.statuses).groupby(groups).max().to_numpy(copy=True)
    if aggregate == "any":
        statuses[(values == 1) & (statuses >= Status.suppressed)] = Status.observed
    values[statuses >= Status.suppressed] = np.nan
    if spec.variables[name].type == "integer" and (np.abs(values) > MAX_EXACT_INTEGER).any():
        raise FileError(f"a sum of {name} is too large to be stored exactly. Make it a float.")
    return Cells(result.index.to_numpy(int), values, statuses)


def close_gaps(spec: DatasetSpec, table: pd.DataFrame) -> pd.DataFrame:
    """Mark as incomplete the figures that no row holds."""
    for column in table.columns.intersection([*map(status_column, spec.variables)]):
        if (is_gap := table[column].to_numpy() == NO_CELL).any():
            table.loc[is_gap, column] = np.int8(Status.incomplete)
    return table
