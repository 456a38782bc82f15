"""Made-up histories of comuni, held in memory."""

from datetime import date

import numpy as np
import pandas as pd

from mapslake.reconcile.areas import Areas
from mapslake.reconcile.carry import Reconciler
from mapslake.reconcile.figures import Figures, Geography, Snapshot
from mapslake.registry.variables import VariableSpec
from mapslake.statuses import Status
from mapslake.territories.history import FIRST_DAY, OPEN_END, Change, History

NORTH, SOUTH = 901, 902


def make_history(comuni, changes=(), southern=()):
    """`changes` are (year, kind, predecessor, successor), each on 1 January."""
    changes = sorted(Change(date(year, 1, 1), old, new, kind) for year, kind, old, new in changes)
    lives = [[comune, FIRST_DAY, OPEN_END] for comune in comuni]
    for change in changes:
        living = {life[0]: life for life in lives if life[2] == OPEN_END}
        if change.successor_id not in living:
            lives.append([change.successor_id, change.on_date, OPEN_END])
        if change.kind != "split":
            living[change.predecessor_id][2] = change.on_date
    dated = {"valid_from": "datetime64[s]", "valid_to": "datetime64[s]"}
    provinces = [[province, FIRST_DAY, OPEN_END] for province in (NORTH, SOUTH)]
    codes = pd.DataFrame(lives + provinces, columns=["territory_id", *dated]).astype(dated)
    codes["level"] = ["comune"] * len(lives) + ["provincia"] * 2
    links = codes[: len(lives)].rename(columns={"territory_id": "member_id"})
    history = History(db=None)
    history.changes, history.codes = changes, codes
    history.containments = links.assign(
        container_id=np.where(links["member_id"].isin(southern), SOUTH, NORTH)
    )
    return history


def make_figures(year, level="comune", **variables):
    """Each variable is a dict by territory. A `Status` in place of a value is a withheld cell."""
    ids = sorted({id for values in variables.values() for id in values})
    rows = pd.DataFrame({"territory_id": ids, "period": str(year)})
    for name, values in variables.items():
        cells = [values.get(id, Status.incomplete) for id in ids]
        rows[name] = [np.nan if isinstance(cell, Status) else cell for cell in cells]
        statuses = [cell if isinstance(cell, Status) else Status.observed for cell in cells]
        rows[f"{name}_status"] = np.array(statuses, np.int8)
        if not any(isinstance(cell, str) for cell in cells):
            rows[name] = rows[name].astype(float)
    return Figures(rows, {str(year): Geography(date(year, 6, 30), frozenset(ids))}, level)


def make_snapshot(year, values):
    day = date(year, 6, 30)
    return Snapshot(day, "test", Geography(day, frozenset(values)), pd.Series(values, dtype=float))


def carry(history, figures, to_year, *, level="comune", weights=(), partial=False, **variable):
    """Return {area: (value or None, status name)} of the variable `x`."""
    areas = Areas.of_level(history, level, date(to_year, 6, 30))
    reconciler = Reconciler(history, lambda kind: weights)
    specs = {"x": VariableSpec(**({"rule": "sum"} | variable))}
    rows = reconciler.carry(figures, specs, areas, allow_partial=partial).rows
    return {
        id: (None if pd.isna(value) else value, Status(status).name)
        for id, value, status in zip(rows["territory_id"], rows["x"], rows["x_status"], strict=True)
    }
