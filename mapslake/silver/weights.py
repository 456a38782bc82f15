"""The population and area series that weigh other figures."""

from datetime import datetime
from functools import cache, partial

import pandas as pd

from mapslake.db.connection import Connection
from mapslake.reconcile.carry import Reconciler
from mapslake.reconcile.figures import Geography, Snapshot
from mapslake.resources import read_sql
from mapslake.silver.cells import read_cells
from mapslake.territories.history import load_history


def open_reconciler(db: Connection, as_of: datetime | None = None) -> Reconciler:
    """Return a reconciler with the lake's territories, and its weights as known at a time."""
    return Reconciler(load_history(db), cache(partial(read_snapshots, db, as_of=as_of)))


def read_snapshots(db: Connection, kind: str, as_of: datetime | None = None) -> list[Snapshot]:
    """Return every loaded series of `population` or `area`, in order of precedence."""
    snapshots = []
    rows = db.execute(read_sql("silver/list_weights"), {"kind": kind, "as_of": as_of}, binary=True)
    for day, source, geography_date, ids, period_id, series_id, load_id in rows.fetchall():
        cells = read_cells(db, [period_id], [series_id], load_id).dropna(subset="number")
        values = cells.set_index("territory_id")["number"]
        snapshots.append(Snapshot(day, source, Geography(geography_date, frozenset(ids)), values))
    if kind == "area":  # Boundaries are simplified, so they serve only where no area is published.
        for day, ids, areas in db.execute(read_sql("silver/measure_boundaries"), binary=True):
            geography, values = Geography(day, frozenset(ids)), pd.Series(areas, index=ids)
            snapshots.append(Snapshot(day, "boundaries", geography, values, is_last_resort=True))
    return snapshots
