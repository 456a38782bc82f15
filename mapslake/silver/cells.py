"""Silver's narrow rows, moved in bulk."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from mapslake.db.connection import Connection
from mapslake.db.frames import copy_into
from mapslake.resources import read_sql
from mapslake.statuses import STATUS_NAMES, Status

KEY = ["period_id", "series_id", "territory_id"]
LATEST = 2**31 - 1
"""As a load id: after every load."""


def read_cells(
    db: Connection, period_ids: Sequence[int], series_ids: Sequence[int], load_id: int = LATEST
) -> pd.DataFrame:
    """Return KEY, `number`, `text` and `status` of the cells as they stood after a load."""
    parameters = {
        "period_ids": list(period_ids),
        "series_ids": list(series_ids),
        "load_id": load_id,
    }
    blocks = db.execute(read_sql("silver/read_cells"), parameters, binary=True, prepare=False)
    periods, series, territories, numbers = [], [], [], []
    noted_rows, marks, texts, size = [], [], [], 0
    for period_id, series_id, packed_ids, packed_numbers, noted_ids, mark, text in blocks:
        ids = np.frombuffer(packed_ids, ">i4").astype("int32")
        periods.append(period_id)
        series.append(series_id)
        territories.append(ids)
        numbers.append(packed_numbers)
        if noted_ids:
            # Both lists were gathered in one pass, so they are in the same order.
            noted_rows.append(size + np.flatnonzero(np.isin(ids, noted_ids)))
            marks += mark
            texts += text
        size += len(ids)
    lengths = [len(ids) for ids in territories]
    noted = np.concatenate([np.array([], int), *noted_rows])
    status = np.zeros(size, np.int8)
    status[noted] = [Status[mark or "observed"] for mark in marks]
    text_position = np.full(size, -1, np.int32)
    text_position[noted] = np.arange(len(noted))
    columns = {
        "period_id": np.repeat(np.array(periods, np.int32), lengths),
        "series_id": np.repeat(np.array(series, np.int32), lengths),
        "territory_id": np.concatenate([np.array([], np.int32), *territories]),
        "number": np.frombuffer(b"".join(numbers), ">f8").astype(float),
        "text": pd.array(texts, dtype="str").take(text_position, allow_fill=True),
        "status": status,
    }
    return pd.DataFrame(columns, copy=False)


def open_cells(db: Connection, cells: pd.DataFrame, load_id: int) -> None:
    status = cells["status"].to_numpy()
    table = pa.Table.from_pandas(cells[[*KEY, "number", "text"]], preserve_index=False)
    marks = pa.array(STATUS_NAMES).take(pa.array(status, mask=status == Status.observed))
    table = table.append_column("mark", marks)
    table = table.select(
        [name for name in table.column_names if table[name].null_count < len(table)]
    )
    table = table.append_column("opened_by", pa.repeat(load_id, len(cells)))
    copy_into(db, "silver.cells", table)


def close_cells(db: Connection, cells: pd.DataFrame, load_id: int) -> None:
    db.execute(
        "CREATE TEMP TABLE closing (period_id integer, series_id integer, territory_id integer)"
    )
    copy_into(db, "closing", cells[KEY])
    db.execute("ANALYZE closing; SET LOCAL hash_mem_multiplier = 100")
    wanted = {f"{name}s": cells[name].unique().tolist() for name in KEY[:2]}
    db.execute(read_sql("silver/close_cells"), {"load_id": load_id, **wanted}, prepare=False)
    db.execute("DROP TABLE closing")
