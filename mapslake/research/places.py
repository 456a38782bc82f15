"""The areas that a result's rows describe, with their codes, names and shapes."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

import pandas as pd

from mapslake.db.connection import Connection
from mapslake.errors import MapslakeError
from mapslake.reconcile.areas import Areas
from mapslake.reconcile.carry import Reconciler
from mapslake.reconcile.crosswalk import build_crosswalk
from mapslake.reconcile.figures import Figures
from mapslake.research.request import Target
from mapslake.resources import read_sql
from mapslake.territories.history import FIRST_DAY, load_history

if TYPE_CHECKING:
    from geopandas import GeoDataFrame


@dataclass(frozen=True, eq=False)
class Places:
    areas: Areas
    names: pd.DataFrame
    """`codice_istat` and `denominazione` by area id, in order of code."""


def choose_places(reconciler: Reconciler, target: Target, figures: Iterable[Figures]) -> Places:
    """Return the target's areas or, to join splits, the smallest that all figures fit exactly."""
    day = target.geography or date.today()
    if not FIRST_DAY <= day < date(date.today().year + 2, 1, 1):
        raise MapslakeError(
            f"The territories of {day} are not known: choose a geography from {FIRST_DAY} to today."
        )
    areas = Areas.of_level(reconciler.history, target.level or "comune", day)
    names = reconciler.history.describe(areas.ids, areas.on_date).sort_values("codice_istat")
    if target.splits == "join":
        areas, groups = areas.join(t for f in figures for t in reconciler.find_ties(f, areas))
        for group in groups:
            members = names[names.index.isin(group)]
            joined = ["+".join(members["codice_istat"]), " + ".join(members["denominazione"])]
            names.loc[min(group)] = joined
        names = names.loc[areas.ids].sort_values("codice_istat")
    return Places(areas, names)


def add_geometry(db: Connection, table: pd.DataFrame, places: Places) -> "GeoDataFrame":
    """Give each row its area's shape: the union of comuni from the nearest boundaries that fit."""
    from geopandas import GeoDataFrame, GeoSeries

    history, areas = load_history(db), places.areas
    editions = db.execute(read_sql("research/list_boundaries"), binary=True).fetchall()
    if not editions:
        raise MapslakeError("The lake has no boundaries of comuni. Run `mapslake run foundation`.")
    missing = set(places.names.index[places.names["codice_istat"].isin(table["codice_istat"])])
    shapes: dict[int, bytes] = {}
    for day, ids in sorted(editions, key=lambda edition: abs(edition[0] - areas.on_date)):
        present = set(ids)
        walk = build_crosswalk(history, "comune", day, present, areas)
        unfit = {*walk.flags, *(a for comune, a in walk.carried.items() if comune not in present)}
        fitting = missing - unfit
        area_of = {comune: area for comune, area in walk.carried.items() if area in fitting}
        query = read_sql("research/read_shapes")
        parameters = {"day": day, "comuni": list(area_of), "areas": list(area_of.values())}
        shapes |= dict(db.execute(query, parameters, binary=True).fetchall())
        if not (missing := missing - shapes.keys()):
            break
    codes = places.names["codice_istat"].loc[list(shapes)]
    geometry = GeoSeries.from_wkb(list(shapes.values()), index=codes, crs=4326)
    return GeoDataFrame(table, geometry=geometry.reindex(table["codice_istat"]).array)
