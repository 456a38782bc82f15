"""Lays a table out as records: one for each row, period and combination of dimensions."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mapslake.parse.keys import read_keys
from mapslake.parse.row_periods import label_file, label_rows, label_text
from mapslake.parse.source import SourceTable
from mapslake.parse.values import normalise, replace_values
from mapslake.registry.spec import DatasetSpec
from mapslake.registry.variables import DimensionSpec


@dataclass
class Feed:
    """One column's cells for one variable."""

    variable: str
    column: str | None
    """None where the rows themselves are counted."""
    rows: np.ndarray
    """Positions in the table."""
    records: np.ndarray
    """Positions among the table's records, one for each of `rows`."""


@dataclass
class Layout:
    source: SourceTable
    spec: DatasetSpec
    """With the keys of the table's entry applied."""
    records: pd.DataFrame
    """`row_number`, `period`, each dimension, and `_problem` where one of them is unreadable."""
    keys: pd.DataFrame
    """How each record names its territory."""
    feeds: list[Feed]
    skipped: pd.Series
    """By row number, why each row with no record is set aside."""


Spread = tuple[tuple[str, str], ...]
"""What the placeholders of a header stand for."""


def lay_out(source: SourceTable, spec: DatasetSpec) -> Layout:
    cells = source.table.cells
    keys = read_keys(source, spec)
    reasons = pd.Series("No variable has a figure in this row.", cells.index, "str")
    is_wanted = np.ones(len(cells), bool)
    for header, meets in source.test_rows(spec.where).items():
        reasons = reasons.where(meets, f"`where` leaves out {header} '" + cells[header] + "'.")
        is_wanted &= meets

    frames: list[pd.DataFrame] = []
    feeds: list[Feed] = []
    first = 0
    for spread, found in _find_cells(source, spec, is_wanted).items():
        rows = np.flatnonzero(np.logical_or.reduce([mask for _, _, mask in found]))
        whole = rows, first + np.arange(len(rows))  # Shared, as it is as large as a column.
        for variable, column, mask in found:
            own = mask[rows]
            places = whole if own.all() else (rows[own], whole[1][own])
            feeds.append(Feed(variable, column, *places))
        if len(rows):
            frames.append(_describe(source, spec, dict(spread), rows))
        first += len(rows)
    if not frames:
        raise source.error(
            f"none of its {len(cells):,} rows has a figure that the spec asks for. "
            "Check the file, and the spec's `where`."
        )
    records = pd.concat(frames, ignore_index=True)
    keys = keys.loc[records["row_number"]].reset_index(drop=True)
    skipped = reasons[~cells.index.isin(records["row_number"])]
    return Layout(source, spec, records, keys, feeds, skipped)


def _find_cells(
    source: SourceTable, spec: DatasetSpec, is_wanted: np.ndarray
) -> dict[Spread, list[tuple[str, str | None, np.ndarray]]]:
    """Return each variable's columns, with the rows that hold it, grouped by their spread."""
    found = defaultdict(list)
    for name, variable in spec.variables.items():
        headers = variable.column or (name,)
        columns: dict = {None: {}} if variable.counts_rows else source.find_spread(headers)
        if not columns and variable.is_required(source.year):
            raise source.report_missing(headers, name, "; if some editions lack it, set `required`")
        is_chosen = columns and variable.where
        rows = is_wanted & source.select_rows(variable.where) if is_chosen else is_wanted
        for column, parts in columns.items():
            found[tuple(sorted(parts.items()))].append((name, column, rows))

    # A table with a column per year leaves blank the years in which a comune did not exist.
    for spread, group in found.items():
        if {"year", "period"} & dict(spread).keys():
            has_figure = np.logical_or.reduce(
                [
                    (source.table.cells[column] != "").to_numpy()
                    | (spec.variables[name].blank != "empty")
                    for name, column, _ in group
                ]
            )
            found[spread] = [(name, column, rows & has_figure) for name, column, rows in group]
    return found


def _describe(
    source: SourceTable, spec: DatasetSpec, spread: dict[str, str], rows: np.ndarray
) -> pd.DataFrame:
    """Return the period and dimensions of some rows."""
    frame = pd.DataFrame(index=source.table.cells.index[rows]).assign(_problem="")
    if text := spread.get("year") or spread.get("period"):
        frame["period"] = label_text(source, spec.period, text, f"the header with {text!r}")
    elif spec.period.column:
        texts = source.require_column(spec.period.column, "the period").iloc[rows]
        frame["period"] = label_rows(source, spec.period, texts, f"the column {texts.name!r}")
        problem = f"In the column {texts.name!r}, '" + texts + "' is not a period."
        frame["_problem"] = problem.where(frame["period"] == "", "")
    else:
        has_years = bool(spec.files) and all(entry.years for entry in spec.files)
        frame["period"] = label_file(source, spec.period, has_years)

    for name, dimension in spec.dimensions.items():
        value = spread.get(name) or dimension.value
        if value is None and spec.is_spread(name):
            value = dimension.total  # This variable's column is not divided.
        if value is None:
            texts = source.require_column(dimension.column or [name], name).iloc[rows]
        else:
            texts = pd.Series(value, frame.index, "str")
        frame[name] = _read_dimension(texts, dimension)
        frame.loc[frame[name] == "", "_problem"] = f"The column {texts.name!r} is empty."
    return frame.rename_axis("row_number").reset_index()


def _read_dimension(texts: pd.Series, dimension: DimensionSpec) -> pd.Series:
    """Apply `values`, and give one spelling to values that differ only by case or spacing."""
    texts = replace_values(texts, dimension.values)
    spellings = [*texts.unique()[::-1], *dimension.values.values(), dimension.total or ""]
    return replace_values(texts, {normalise(t): unicodedata.normalize("NFC", t) for t in spellings})
