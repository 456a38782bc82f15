"""Makes silver agree with a checked batch: opens what is new, closes what changed or went."""

import numpy as np
import pandas as pd
import pyarrow as pa

from mapslake.batches import Batch
from mapslake.db.connection import Connection
from mapslake.distinct import map_distinct
from mapslake.parsed import ParsedBatch
from mapslake.registry.spec import DatasetSpec
from mapslake.resources import read_sql
from mapslake.silver.cells import KEY, TEXT, read_cells, replace_blocks
from mapslake.silver.definitions import define_periods, define_series, define_variables
from mapslake.silver.loads import Load, finish_load, start_load
from mapslake.statuses import Status, status_column

_CELLS_PER_CHUNK = 1_500_000


def upsert_batch(db: Connection, spec: DatasetSpec, batch: Batch, parsed: ParsedBatch) -> Load:
    """Replace the periods of which this batch is the latest good edition, in one transaction."""
    with db.transaction():
        define_variables(db, spec)
        period_ids = define_periods(db, spec.id, parsed.periods["period"])
        db.execute("DELETE FROM silver.batch_periods WHERE batch_id = %s", [batch.id])
        db.execute(
            "INSERT INTO silver.batch_periods SELECT %s, unnest(%s::integer[])",
            [batch.id, list(period_ids.values())],
        )
        query = (
            "SELECT period_id FROM silver.latest_good_batches WHERE dataset = %s AND batch_id = %s"
        )
        won = [period_id for (period_id,) in db.execute(query, [spec.id, batch.id])]

        load = start_load(db, batch.id)
        figures = parsed.figures.assign(
            period_id=map_distinct(parsed.figures["period"], period_ids.get)
        )
        figures = figures[figures["period_id"].isin(won)]
        changed = _replace_cells(db, spec, figures, won, load)
        periods = parsed.periods.assign(period_id=parsed.periods["period"].map(period_ids))
        _replace_editions(
            db, batch, periods[periods["period_id"].isin(won)], figures, changed, load
        )
        finish_load(db, spec.id, load)
    return load


def _replace_cells(
    db: Connection, spec: DatasetSpec, figures: pd.DataFrame, period_ids: list[int], load: Load
) -> set[int]:
    """Write the differences, a few variables at a time. Return the periods that had any."""
    dimensions = list(spec.dimensions)
    if dimensions:
        combination_of = figures.groupby(dimensions, sort=False).ngroup().to_numpy()
        combinations = figures[dimensions].drop_duplicates().to_dict("records")
    else:
        combination_of, combinations = np.zeros(len(figures), int), [{}]
    new_series = define_series(db, spec, combinations)
    every_series = db.execute(
        "SELECT name, array_agg(series.id) FROM silver.variables JOIN silver.series"
        " ON variable_id = variables.id WHERE dataset = %s GROUP BY name ORDER BY min(series.id)",
        [spec.id],
    ).fetchall()

    changed: set[int] = set()
    step = max(1, _CELLS_PER_CHUNK // max(1, len(figures)))
    for chunk in (every_series[i : i + step] for i in range(0, len(every_series), step)):
        old = read_cells(db, period_ids, [id for _, ids in chunk for id in ids])
        series = {
            name: new_series[name] for name, _ in chunk if name in new_series and name in figures
        }
        new = _list_cells(figures, series, combination_of) if series else old[:0]
        is_opened, is_closed = _compare(old, new)
        changed |= replace_blocks(db, old, is_closed, new[is_opened], load.id)
        load.opened += int(is_opened.sum())
        load.closed += int(is_closed.sum())
    return changed


def _list_cells(
    figures: pd.DataFrame, series: dict[str, list[int]], combination_of: np.ndarray
) -> pd.DataFrame:
    """Return the figures of some variables in the shape that `read_cells` gives."""
    # Cells that come block by block are grouped by their runs alone.
    order = np.lexsort((combination_of, figures["period_id"].to_numpy()))
    rows, series_ids, numbers, texts, statuses = [], [], [], [], []
    for name, ids in series.items():
        status, values = figures[status_column(name)].to_numpy(), figures[name]
        own = order[status[order] != Status.incomplete]  # A blank is no cell.
        is_number = pd.api.types.is_numeric_dtype(values.dtype)
        rows.append(own)
        series_ids.append(np.array(ids, np.int32)[combination_of[own]])
        numbers.append(values.to_numpy(float)[own] if is_number else np.full(len(own), np.nan))
        texts.append(
            pa.nulls(len(own), TEXT)
            if is_number
            else pa.array(values.to_numpy()[own], TEXT, from_pandas=True)
        )
        statuses.append(status[own])
    row_of = np.concatenate(rows)
    columns = {
        "period_id": figures["period_id"].to_numpy("int32")[row_of],
        "series_id": np.concatenate(series_ids),
        "territory_id": figures["territory_id"].to_numpy("int32")[row_of],
        "number": np.concatenate(numbers),
        "text": pd.array(pa.concat_arrays(texts), dtype="str"),
        "status": np.concatenate(statuses),
    }
    return pd.DataFrame(columns, copy=False)


def _compare(old: pd.DataFrame, new: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Return which of the new cells to open, and which of the old to close."""
    if old.empty or new.empty:
        return np.ones(len(new), bool), np.ones(len(old), bool)
    keys = np.zeros(len(old) + len(new), np.int64)
    for name in KEY:
        ids = np.concatenate([old[name], new[name]])
        ids -= ids.min()
        keys *= int(ids.max()) + 1
        keys += ids
    twin = pd.Index(keys[: len(old)], copy=False).get_indexer(keys[len(old) :])
    is_same = twin >= 0
    has_text = old["text"].count() or new["text"].count()
    for name in ("number", "status", *["text"] * bool(has_text)):
        before, after = pd.Series(old[name].array.take(twin), copy=False), new[name]
        is_same &= ((before == after) | (before.isna() & after.isna())).to_numpy()
    is_kept = np.zeros(len(old), bool)
    is_kept[twin[is_same]] = True
    return ~is_same, ~is_kept


def _replace_editions(
    db: Connection,
    batch: Batch,
    periods: pd.DataFrame,
    figures: pd.DataFrame,
    changed: set[int],
    load: Load,
) -> None:
    territory_ids = figures.groupby("period_id")["territory_id"].unique()
    editions = [
        {
            **period,
            "geography_date": pd.Timestamp(period["geography_date"]).date(),
            "territory_ids": np.sort(territory_ids.get(period["period_id"], [])).tolist(),
            "has_changed": period["period_id"] in changed,
            "batch_id": batch.id,
            "load_id": load.id,
        }
        for period in periods.to_dict("records")
    ]
    with db.cursor() as cursor:
        cursor.executemany(read_sql("silver/close_edition"), editions)
        cursor.executemany(read_sql("silver/open_edition"), editions)
