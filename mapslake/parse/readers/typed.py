"""Values that a format has typed, written as text."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime, time
from decimal import Decimal
from itertools import chain
from types import NoneType
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import CellError

from mapslake.parse.readers.names import name_columns
from mapslake.parse.readers.table import Table, wrap_text

Written = tuple[Any, np.ndarray]
"""A column as text, and which of its cells were numbers."""


def write_column(values: Sequence[Any] | np.ndarray) -> Written:
    """Write Python values of any mix of types."""
    cells, kinds = (np.fromiter(v, object, len(values)) for v in (values, map(type, values)))

    def is_of(*types: type) -> np.ndarray:
        return np.isin(kinds, np.array(types, object))

    is_float, is_exact = is_of(float), is_of(int, Decimal)
    is_other = ~(is_float | is_exact | is_of(str, NoneType))
    cells[is_exact] = list(map(str, cells[is_exact]))
    cells[is_other] = list(map(_write, cells[is_other]))
    floats = np.where(is_float, cells, np.nan).astype(float)
    cells[is_float] = None
    text = pa.array(cells, pa.large_string())
    if is_float.any():
        text = pc.coalesce(text, _write_numbers(pa.array(floats + 0.0)))
    return _tidy(text), is_exact | ~np.isnan(floats)


def write_arrow(column: pa.ChunkedArray) -> Written:
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if pa.types.is_integer(column.type) or pa.types.is_floating(column.type):
        text = _write_numbers(column.combine_chunks())
        return _tidy(text), np.array(text.is_valid())
    if column.type in (pa.string(), pa.large_string()):
        return _tidy(column.cast(pa.large_string())), np.zeros(len(column), bool)
    return write_column(column.to_pylist())


def make_table(headers: Sequence[str], columns: Iterable[Written]) -> Table:
    """Make a table of written columns. Rows are numbered from 1."""
    named = dict(zip(name_columns(headers), columns, strict=True))
    cells = pd.DataFrame({name: text for name, (text, _) in named.items()})
    native = pd.DataFrame({name: is_number for name, (_, is_number) in named.items()})
    cells.index = native.index = pd.RangeIndex(1, len(cells) + 1)
    return Table(cells, native=native)


def tabulate(records: Sequence[dict[str, Any]]) -> Table:
    """Make a table with a column for every key that any record has."""
    names = list(dict.fromkeys(chain.from_iterable(records)))
    return make_table(names, (write_column([r.get(name) for r in records]) for name in names))


def mark_observations(table: Table) -> None:
    """Mark the figures of an SDMX message as numbers."""
    is_number = table.cells["OBS_VALUE"].str.fullmatch(r"-?\d*\.?\d+(?:[eE][-+]?\d+)?")
    table.native = is_number.to_frame()


def _write_numbers(numbers: pa.Array) -> pa.Array:
    """Write numbers in full, with no exponent. NaN becomes null."""
    text = pc.if_else(numbers.is_null(nan_is_null=True), None, numbers).cast(pa.large_string())
    has_exponent = pc.match_substring(text, "e").fill_null(False)
    in_full = [f"{Decimal(short):f}" for short in text.filter(has_exponent).to_pylist()]
    return (
        pc.replace_with_mask(text, has_exponent, pa.array(in_full, text.type)) if in_full else text
    )


def _tidy(text: pa.Array | pa.ChunkedArray) -> Any:
    text = pc.replace_substring(text.fill_null(""), "\0", "")  # PostgreSQL's text has no NUL.
    return wrap_text(pc.utf8_trim_whitespace(text))


def _write(value: Any) -> str:
    if value != value:
        return ""
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return value.value if isinstance(value, CellError) else str(value)
