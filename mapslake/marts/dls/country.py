"""Today's comuni as arrays, in order of code."""

from functools import cached_property

import numpy as np
import pandas as pd
import shapely
from numpy.typing import NDArray
from pyproj import Transformer

from mapslake.db.connection import Connection, fetch_value
from mapslake.resources import read_sql

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Flags = NDArray[np.bool_]
_TO_METRES = Transformer.from_crs(4326, 3035, always_xy=True)
_BORDER_TOLERANCE_M = 5


class Country:
    def __init__(self, db: Connection) -> None:
        query = (
            "SELECT codice_istat, ST_AsBinary(geometria), geometria_status = 'before_split'"
            " FROM gold.comuni_anagrafica WHERE geometria IS NOT NULL ORDER BY 1"
        )
        codes, shapes, borrowed = zip(*db.execute(query, binary=True).fetchall(), strict=True)
        self.db = db
        self.codes = pd.Index(codes)
        self.shapes = shapely.from_wkb(list(shapes))
        self.has_donors_shape = np.array(borrowed)

    def __len__(self) -> int:
        return len(self.codes)

    def read_text(self, variable: str) -> pd.Series:
        """Return a variable's latest figures, empty where there are none."""
        figures = fetch_value(self.db, "SELECT gold.read_latest(%s)", [variable])
        return pd.Series(figures or {}, dtype="str").reindex(self.codes)

    def read_numbers(self, variable: str) -> Floats:
        numbers = self.read_text(variable).replace({"true": "1", "false": "0"})
        return np.array(numbers, dtype=float)

    def locate(self, codes: list[str]) -> Integers:
        """Return the position of the comune that each code, of any date, now is; -1 for none."""
        today: dict[str, str] = dict(self.db.execute(read_sql("marts/find_heirs"), [codes]))
        return np.array(self.codes.get_indexer([today.get(code, "") for code in codes]), np.intp)

    @cached_property
    def population(self) -> Floats:
        """A comune newer than the figures has 0: its donors still count its residents."""
        residents = self.read_numbers("comuni_popolazione.popolazione")
        is_split = self.read_text("comuni_popolazione.popolazione_status") == "before_split"
        return np.where(np.isnan(residents) & is_split, 0, residents)

    @cached_property
    def projected(self) -> NDArray[np.object_]:
        return np.array(shapely.transform(self.shapes, _TO_METRES.transform, interleaved=False))

    @cached_property
    def points_km(self) -> Floats:
        """The centroid of each comune's largest piece: that of an archipelago is out at sea."""
        pieces, owners = shapely.get_parts(self.projected, return_index=True)
        largest = pd.Series(shapely.area(pieces)).groupby(owners).idxmax()
        return np.array(shapely.get_coordinates(shapely.centroid(pieces[largest])) / 1000)

    @cached_property
    def neighbours(self) -> Integers:
        """Two rows, with each pair of comuni that touch in both orders."""
        pairs = shapely.STRtree(self.shapes).query(self.shapes, "intersects")
        return np.array(pairs[:, pairs[0] != pairs[1]])

    def measure_km(self, first: Integers, second: Integers) -> Floats:
        return np.array(np.linalg.norm(self.points_km[first] - self.points_km[second], axis=-1))

    def measure_border_pct(self, first: Integers, second: Integers) -> Floats:
        """Return the share of each first comune's perimeter that it has with the second."""
        perimeters = shapely.boundary(self.projected[first])
        others = shapely.buffer(self.projected[second], _BORDER_TOLERANCE_M, quad_segs=1)
        shared = shapely.length(shapely.intersection(perimeters, others))
        return np.array(100 * shared / shapely.length(perimeters))
