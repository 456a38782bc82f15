"""Values that a format has typed, written as text."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime, time
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
from python_calamine import CellError

from mapslake.parse.readers.names import name_columns
from mapslake.parse.readers.table import Table

_NUMBERS = {int, float, Decimal}

Written = tuple[Any, np.ndarray]
"""A column as text, and which of its cells were numbers."""


def write_column(values: Sequence[Any]) -> Written:
    text = [value.strip() if type(value) is str else _write(value) for value in values]
    native = [type(value) in _NUMBERS and value == value for value in values]
    return pd.array(text, dtype="str"), np.array(native, dtype=bool)


def make_table(headers: Sequence[str], columns: Iterable[Written]) -> Table:
    """Make a table of written columns. Rows are numbered from 1."""
    named = dict(zip(name_columns(headers), columns, strict=True))
    cells = pd.DataFrame({name: text for name, (text, _) in named.items()})
    native = pd.DataFrame({name: is_number for name, (_, is_number) in named.items()})
    cells.index = native.index = pd.RangeIndex(1, len(cells) + 1)
    return Table(cells, native=native)


def tabulate(records: Sequence[dict[str, Any]]) -> Table:
    """Make a table with a column for every key that any record has."""
    names = list(dict.fromkeys(name for record in records for name in record))
    return make_table(names, (write_column([r.get(name) for r in records]) for name in names))


def mark_observations(table: Table) -> None:
    """Mark the figures of an SDMX message as numbers."""
    is_number = table.cells["OBS_VALUE"].str.fullmatch(r"-?\d*\.?\d+(?:[eE][-+]?\d+)?")
    table.native = is_number.to_frame()


def _write(value: Any) -> str:
    if type(value) is float and value.is_integer():
        return str(int(value))
    if value is None or value != value:
        return ""
    if type(value) is float:
        text = repr(value)
        return f"{Decimal(text):f}" if "e" in text else text
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return value.value if isinstance(value, CellError) else str(value)
