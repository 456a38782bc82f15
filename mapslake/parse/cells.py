"""Types the cells of each variable, with the marks that other columns put on them."""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mapslake.parse.numbers import AmbiguousError, read_numbers
from mapslake.parse.records import Feed, Layout
from mapslake.parse.source import SourceTable
from mapslake.parse.values import Typed, read_values
from mapslake.registry.variables import VariableSpec
from mapslake.statuses import Status

# SDMX flags: provisional, estimated or forecast; confidential or suppressed.
_SDMX_FLAGS = {Status.provisional: "[a-z]?[pef][a-z]?", Status.suppressed: "[cq]"}
_NOTE = re.compile(r"(?=.*[a-z]{3})([(*]|[a-z ]+:|(\S+ ){3})", re.IGNORECASE)


@dataclass
class Cells:
    """A variable's cells, each with the record that it belongs to."""

    records: np.ndarray
    values: np.ndarray
    statuses: np.ndarray

    def keep(self, mask: np.ndarray) -> "Cells":
        if mask.all():
            return self
        return Cells(self.records[mask], self.values[mask], self.statuses[mask])

    @classmethod
    def concat(cls, parts: list["Cells"]) -> "Cells":
        if len(parts) == 1:
            return parts[0]
        columns = zip(*((p.records, p.values, p.statuses) for p in parts), strict=True)
        return cls(*map(np.concatenate, columns))


def read_feed(layout: Layout, feed: Feed, records: pd.DataFrame) -> Typed:
    """Type one column. `records` are the layout's own, resolved."""
    source, variable = layout.source, layout.spec.variables[feed.variable]
    observed = np.zeros(len(feed.rows), np.int8)
    if feed.column is None:
        typed = Typed(np.ones(len(feed.rows)), observed, {})
    elif variable.aggregate == "distinct":
        ids = source.table.cells[feed.column].iloc[feed.rows].to_numpy(object)
        blanks = np.flatnonzero(ids == "").tolist()
        typed = Typed(ids, observed, dict.fromkeys(blanks, "the identifier to count is missing"))
    else:
        typed = _read_column(source, variable, feed, feed.column, records)
    for status, where in (
        (Status.provisional, variable.provisional),
        (Status.grouped, variable.grouped),
    ):
        if where:
            _mark(typed, source.select_rows({} if where is True else where)[feed.rows], status)
    return typed


def _read_column(
    source: SourceTable, variable: VariableSpec, feed: Feed, column: str, records: pd.DataFrame
) -> Typed:
    table = source.table
    texts, native = table.cells[column], table.is_native(column).to_numpy()[feed.rows]
    if len(feed.rows) < len(texts):
        texts = texts.iloc[feed.rows]
    if column.upper() == "OBS_VALUE":
        return _read_observations(source, variable, texts, feed.rows)
    try:
        return read_values(texts, variable, native)
    except AmbiguousError as error:
        with suppress(AmbiguousError):  # The column's other rows may settle it.
            whole = read_values(table.cells[column], variable, table.is_native(column).to_numpy())
            rows = feed.rows.tolist()
            problems = {at: whole.problems[r] for at, r in enumerate(rows) if r in whole.problems}
            return Typed(whole.values[rows], whole.statuses[rows], problems)
        if variable.is_number and variable.rule == "sum":
            marks = (variable.model_copy(update={"decimal": mark}) for mark in ",.")
            readings = [read_values(texts, marked, native) for marked in marks]
            fitting = [r for r in readings if _adds_up(r, records.iloc[feed.records])]
            if len(fitting) == 1:
                return fitting[0]
        raise source.error(f"the column {column!r}, {error}") from None


def _adds_up(reading: Typed, records: pd.DataFrame) -> bool:
    """Say whether each printed total of the whole file is exactly the sum of the other rows."""
    is_total = (records["_outcome"] == "total").to_numpy()
    periods, values = records["period"].to_numpy(), pd.Series(reading.values)
    totals = values[is_total].groupby(periods[is_total]).max()
    is_part = ~is_total & records["_is_in_totals"].to_numpy()
    sums = values[is_part].groupby(periods[is_part]).sum().reindex(totals.index)
    return len(totals) > 0 and np.allclose(totals, sums, rtol=1e-9, atol=0)


def _read_observations(
    source: SourceTable, variable: VariableSpec, texts: pd.Series, rows: np.ndarray
) -> Typed:
    """SDMX keeps a figure's power of ten and its status in columns of their own."""

    def read_codes(header: str) -> pd.Series:
        if column := source.table.find_column(header):
            return source.table.cells[column].iloc[rows].str.replace(r":.*", "", regex=True)
        return pd.Series("", texts.index, "str")

    codes = read_codes("UNIT_MULT").replace("", "0")
    powers = read_numbers(codes, decimal=".")
    if len(bad := codes[~(np.abs(powers) <= 15)]):
        raise source.error(f"row {bad.index[0]}: UNIT_MULT {bad.iloc[0]!r} is no power of ten.")
    variable = variable.model_copy(update={"decimal": variable.decimal or "."})
    typed = read_values(texts, variable, multiplier=10.0**powers)
    for flags in map(read_codes, ("OBS_STATUS", "OBS_FLAG", "CONF_STATUS")):
        for status, pattern in _SDMX_FLAGS.items():
            if flags.name != "CONF_STATUS" or status == Status.suppressed:
                _mark(typed, flags.str.fullmatch(pattern, case=False).to_numpy(bool), status)
    return typed


def _mark(typed: Typed, mask: np.ndarray, status: Status) -> None:
    if status == Status.provisional:
        mask = mask & (typed.statuses == Status.observed)
    typed.statuses[mask] = status
    if status == Status.suppressed:
        typed.values[mask] = np.nan


def is_note(cells: list[str]) -> bool:
    """Say whether a row is a lone sentence, such as a footnote, be it merged across the table."""
    texts = set(cells) - {""}
    return len(texts) == 1 and bool(_NOTE.match(texts.pop()))
