"""Coordinates to comuni."""

from datetime import date
from functools import lru_cache

import numpy as np
import pandas as pd

from mapslake.db.frames import read_frame
from mapslake.errors import MapslakeError
from mapslake.resources import read_sql
from mapslake.territories.history import History
from mapslake.territories.resolve.timeline import load_timeline

COAST_REACH_M = 500

# The boundaries do not say whether sea or another state lies beyond them, so these outlines
# (longitude, latitude) do. They are asked only about points in no comune: within Italy their edges
# need only stay on land. The first meets the sea where the border does, at Ventimiglia and Muggia.
_FOREIGN_LAND = (
    "MULTIPOLYGON ((("
    "7.530 43.784, 7.56 43.82, 7.85 44.05, 7.3 44.5, 7.3 45.6, 9.1 45.7, 10.7 46.2, 13.2 46.2,"
    "13.40 45.90, 13.60 45.80, 13.74 45.73, 13.83 45.66, 13.84 45.60, 13.78 45.59, 13.723 45.595,"
    "13.5 45.5, 13.9 44.7, 19.5 42, 30 42, 30 60, -5 60, -5 43, 7 43, 7.530 43.784)),"
    "((12.39 43.88, 12.53 43.88, 12.53 44.00, 12.39 44.00, 12.39 43.88)))"  # San Marino
)


def locate_points(history: History, points: pd.DataFrame, on_date: date) -> pd.DataFrame:
    """Return `territory_id`, the comune on the date or null, and `is_abroad` for each point."""
    import shapely

    editions = sorted(_list_editions(history), key=lambda edition: abs(edition - on_date))
    if not editions:
        raise MapslakeError(
            "Points cannot be placed without the boundaries of comuni."
            " Run `mapslake run foundation` where their files can be reached."
        )
    found = _query(history, points, editions[0])
    is_foreign = shapely.contains_xy(
        shapely.from_wkt(_FOREIGN_LAND), points["longitude"], points["latitude"]
    )
    is_abroad = ~found["is_inside"] & is_foreign
    ids = found["territory_id"].mask(is_abroad)
    # Boundaries of another date cannot place a point in a comune that has been cut since, or that
    # was still in parts. Another edition may.
    doubtful = ids.index[ids.isin(_list_reshaped(history, editions[0], on_date))]
    for edition in editions[1:]:
        if doubtful.empty:
            break
        again = _query(history, points.loc[doubtful], edition)["territory_id"].dropna()
        again = again[~again.isin(_list_reshaped(history, edition, on_date))]
        ids[again.index] = again
        doubtful = doubtful.difference(again.index)
    successors = load_timeline(history, "comune").map_to_successors(on_date)
    return pd.DataFrame({"territory_id": move_ids(ids, successors), "is_abroad": is_abroad})


def move_ids(ids: pd.Series, moves: dict[int, int]) -> pd.Series:
    return ids.map(moves).astype("Int32").fillna(ids)


def _query(history: History, points: pd.DataFrame, edition: date) -> pd.DataFrame:
    """Return the comune that holds each point, or else the nearest within reach."""
    import shapely

    valid = points[(points["longitude"].abs() <= 180) & (points["latitude"].abs() <= 90)]
    ids, shapes = _read_shapes(history, edition)
    # This prepares each shape once for all its points. PostGIS would read it again for each.
    tree = shapely.STRtree(shapely.points(valid["longitude"], valid["latitude"]))
    shape_of, point_of = tree.query(shapes, predicate="intersects")
    holders = pd.Series(ids[shape_of], valid.index[point_of]).groupby(level=0).min()
    outside = valid.drop(holders.index)
    parameters = {
        "longitudes": outside["longitude"].tolist(),
        "latitudes": outside["latitude"].tolist(),
        "reference_date": edition,
        "reach_m": COAST_REACH_M,
    }
    near = read_frame(history.db, read_sql("resolve/find_nearest"), parameters).astype(int)
    nearest = near["territory_id"].set_axis(outside.index[near["position"]])
    found = pd.concat([holders, nearest]).astype("Int32").reindex(points.index)
    return pd.DataFrame({"territory_id": found, "is_inside": points.index.isin(holders.index)})


@lru_cache(maxsize=32)  # Each period of a list may ask for every edition.
def _read_shapes(history: History, edition: date) -> tuple[np.ndarray, np.ndarray]:
    import shapely

    query = (
        "SELECT territory_id, ST_AsBinary(geometry) FROM silver.territory_boundaries JOIN"
        " silver.territories ON id = territory_id AND type_code = 'comune'"
        " WHERE reference_date = %s"
    )
    ids, shapes = zip(*history.db.execute(query, [edition], binary=True), strict=True)
    return np.array(ids), shapely.from_wkb(shapes)


def _list_reshaped(history: History, edition: date, on_date: date) -> set[int]:
    """Return the comuni of an edition whose land was not all in one comune on the date."""
    changes = history.changes
    donors = {
        c.predecessor_id for c in changes if c.kind == "split" and edition < c.on_date <= on_date
    }
    return donors | {c.successor_id for c in changes if on_date < c.on_date <= edition}


@lru_cache(maxsize=2)
def _list_editions(history: History) -> list[date]:
    rows = history.db.execute(
        "SELECT DISTINCT reference_date FROM silver.territory_boundaries"
        " JOIN silver.territories ON id = territory_id WHERE type_code = 'comune' ORDER BY 1"
    )
    return [edition for (edition,) in rows]
