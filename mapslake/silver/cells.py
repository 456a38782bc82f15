"""Silver's cells, moved in bulk. A block of them is one row, with an array for each column."""

import struct
from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
from psycopg.copy import QueuedLibpqWriter
from psycopg.postgres import types

from mapslake.db.connection import Connection
from mapslake.resources import read_sql
from mapslake.statuses import STATUS_NAMES, Status

KEY = ["period_id", "series_id", "territory_id"]
LATEST = 2**31 - 1
"""As a load id: after every load."""
TEXT = pa.large_string()

_BLOCK = ["period_id", "series_id", "opened_by", "closed_by", "status"]
# PostgreSQL's binary form of an array: a header, then each element after its size.
_HEADER = struct.Struct("!5i")
_ELEMENTS = {
    "int4": np.dtype([("size", ">i4"), ("value", ">i4")]),
    "float8": np.dtype([("size", ">i4"), ("value", ">f8")]),
}


def read_cells(
    db: Connection, period_ids: Sequence[int], series_ids: Sequence[int], load_id: int = LATEST
) -> pd.DataFrame:
    """Return KEY, `number`, `text`, `status` and `opened_by` of the cells just after a load."""
    parameters = {
        "period_ids": list(period_ids),
        "series_ids": list(series_ids),
        "load_id": load_id,
    }
    cursor = db.execute(read_sql("silver/read_cells"), parameters, binary=True, prepare=False)
    periods, series, loads, marks, ids, numbers, texts = [*zip(*cursor, strict=True)] or [()] * 7
    sizes = [len(packed) // _ELEMENTS["int4"].itemsize for packed in ids]
    blanks = pa.nulls(max(sizes, default=0), TEXT)
    text = [pa.array(t, TEXT) if t else blanks[:size] for t, size in zip(texts, sizes, strict=True)]
    columns = {
        "period_id": np.repeat(np.array(periods, np.int32), sizes),
        "series_id": np.repeat(np.array(series, np.int32), sizes),
        "territory_id": np.frombuffer(b"".join(ids), _ELEMENTS["int4"])["value"].astype(np.int32),
        "number": np.frombuffer(b"".join(numbers), _ELEMENTS["float8"])["value"].astype(float),
        "text": pd.array(pa.chunked_array(text, TEXT).combine_chunks(), dtype="str"),
        "status": np.repeat(np.array([Status[mark] for mark in marks], np.int8), sizes),
        "opened_by": np.repeat(np.array(loads, np.int32), sizes),
    }
    return pd.DataFrame(columns, copy=False)


def replace_blocks(
    db: Connection, old: pd.DataFrame, is_closed: np.ndarray, opened: pd.DataFrame, load_id: int
) -> set[int]:
    """Close some of the current cells, `old`, and open others. Return the periods that changed.

    A block that loses cells is written again, as the cells that stay and the cells that close.
    """
    blocks = _number_blocks(old, ["period_id", "series_id"])
    is_split = np.isin(blocks, blocks[is_closed], kind="table")
    split = old[is_closed][["period_id", "series_id"]].drop_duplicates()
    db.execute(
        "DELETE FROM silver.blocks WHERE closed_by IS NULL"
        " AND (period_id, series_id) IN (SELECT * FROM unnest(%s::integer[], %s::integer[]))",
        [split["period_id"].tolist(), split["series_id"].tolist()],
    )
    _write_blocks(db, old.assign(closed_by=is_closed * np.int32(load_id))[is_split])
    _write_blocks(db, opened.assign(opened_by=np.int32(load_id), closed_by=np.int32(0)))
    return {*split["period_id"].unique(), *opened["period_id"].unique()}


def _number_blocks(cells: pd.DataFrame, key: list[str]) -> np.ndarray:
    """Give cells with one key one number. They come in runs, so only the runs are grouped."""
    is_first = np.arange(len(cells)) == 0
    for name in key:
        is_first[1:] |= np.diff(cells[name].to_numpy()) != 0
    numbers = cells[key][is_first].groupby(key).ngroup().to_numpy()
    return np.repeat(numbers, np.diff(np.flatnonzero(is_first), append=len(cells)))


def _write_blocks(db: Connection, cells: pd.DataFrame) -> None:
    """A `closed_by` of 0 stands for none."""
    if cells.empty:
        return
    blocks = _number_blocks(cells, _BLOCK)
    order, sizes = np.argsort(blocks, kind="stable"), np.bincount(blocks)
    ends = np.cumsum(sizes)
    ids = _pack(cells["territory_id"].to_numpy()[order], "int4", ends)
    numbers = _pack(cells["number"].to_numpy()[order], "float8", ends)
    texts = pa.array(cells["text"].array, TEXT)
    has_text = np.bincount(blocks[cells["text"].notna()], minlength=len(sizes))
    heads = cells[_BLOCK].take(order[ends - 1]).to_numpy().tolist()
    statement = "COPY silver.blocks FROM STDIN (FORMAT binary)"
    with db.cursor() as cursor, cursor.copy(statement, writer=QueuedLibpqWriter(cursor)) as copy:
        copy.set_types([*["int4"] * 4, "text", "bytea", "bytea", "text[]"])
        for n, (*key, closed_by, status) in enumerate(heads):
            mark = None if status == Status.observed else STATUS_NAMES[status]
            own = order[ends[n] - sizes[n] : ends[n]]
            text = texts.take(own).to_pylist() if has_text[n] else None
            copy.write_row((*key, closed_by or None, mark, ids[n], numbers[n], text))


def _pack(values: np.ndarray, kind: str, ends: np.ndarray) -> list[bytes]:
    """Return the binary form of each block's array. psycopg would build it value by value."""
    elements = np.empty(len(values), _ELEMENTS[kind])
    elements["size"], elements["value"] = elements.dtype["value"].itemsize, values
    oid = types[kind].oid
    parts = np.split(elements, ends[:-1])
    return [_HEADER.pack(1, 0, oid, len(part), 1) + part.tobytes() for part in parts]
