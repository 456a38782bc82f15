"""A file or a DataFrame as the table of text that every reader gives."""

import logging
from pathlib import Path

import pandas as pd

from mapslake.errors import MapslakeError
from mapslake.parse.readers import Table, list_tables
from mapslake.parse.readers.names import name_columns
from mapslake.registry.reading import ReadSpec

log = logging.getLogger("mapslake")


def read_file(path: Path, sheet: str | None = None) -> Table:
    """Return the file's largest table."""
    if not path.is_file():
        raise MapslakeError(f"There is no file {path}.")
    tables = list_tables(path, path.name, ReadSpec(sheet=sheet))
    table = max(tables, key=lambda table: table.cells.size)
    if others := [other.name for other in tables if other is not table and len(other.cells)]:
        log.warning("Only %s is read, not %s. --sheet chooses.", table.name, "; ".join(others))
    return table


def read_frame(frame: pd.DataFrame) -> Table:
    """A named index counts as columns. Rows are numbered by position, from 0."""
    if not isinstance(frame, pd.DataFrame):
        raise MapslakeError(f"harmonize takes a DataFrame or a path, not {type(frame).__name__}.")
    named = [name for name in frame.index.names if name and name not in frame]
    frame = pd.DataFrame(frame.reset_index(named) if named else frame).reset_index(drop=True)
    frame = frame.set_axis(name_columns([str(name) for name in frame.columns]), axis="columns")
    cells = {name: values.astype("str").fillna("").str.strip() for name, values in frame.items()}
    native = {name: _find_numbers(values) for name, values in frame.items()}
    return Table(pd.DataFrame(cells), "the DataFrame", native=pd.DataFrame(native, frame.index))


def _find_numbers(values: pd.Series) -> pd.Series | bool:
    if values.dtype == object:
        return values.map(pd.api.types.is_number).astype(bool)
    return pd.api.types.is_numeric_dtype(values)
