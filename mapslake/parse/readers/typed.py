"""Values that a format has typed, written as text."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime, time
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd

from mapslake.parse.readers.names import name_columns
from mapslake.parse.readers.table import Table

_NUMBERS = (int, float, Decimal)


def write_column(values: Sequence[Any]) -> tuple[Any, np.ndarray]:
    """Return the values as text, and which of them were numbers."""
    text = [value.strip() if type(value) is str else _write(value) for value in values]
    native = [type(value) in _NUMBERS and value == value for value in values]
    return pd.array(text, dtype="str"), np.array(native, dtype=bool)


def make_table(columns: Mapping[str, Sequence[Any]] | Sequence[tuple[str, Sequence[Any]]]) -> Table:
    """Make a table of named columns of Python values. Rows are numbered from 1."""
    pairs = list(columns.items() if isinstance(columns, Mapping) else columns)
    names = name_columns([name for name, _ in pairs])
    written = dict(zip(names, (write_column(values) for _, values in pairs), strict=True))
    cells = pd.DataFrame({name: text for name, (text, _) in written.items()})
    native = pd.DataFrame({name: is_number for name, (_, is_number) in written.items()})
    cells.index = native.index = pd.RangeIndex(1, len(cells) + 1)
    return Table(cells, native=native)


def _write(value: Any) -> str:
    if type(value) is float:
        if value.is_integer():
            return str(int(value))
        text = repr(value)
        return "" if value != value else f"{Decimal(text):f}" if "e" in text else text
    if value is None:
        return ""
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)
