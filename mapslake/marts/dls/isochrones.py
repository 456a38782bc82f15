"""What lies within an hour of each comune."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import shapely

from mapslake.marts.dls.country import Country
from mapslake.marts.dls.travel import TravelTimes

REACH_MINUTES = 60
_ORIGINS_AT_ONCE = 500


def compute_isochrones(country: Country, times: TravelTimes) -> Iterator[pd.DataFrame]:
    """Yield the rows of `private.computed_isochrones`."""
    # Shapes that share their edges exactly can be joined by dropping those edges, which is fast.
    shapes = np.where(country.has_donors_shape, shapely.Polygon(), country.shapes)
    shapes = shapely.coverage_clean(shapes)
    everywhere, codes = np.arange(len(country)), country.codes.to_numpy()
    for start in range(0, len(country), _ORIGINS_AT_ONCE):
        origins = everywhere[start : start + _ORIGINS_AT_ONCE]
        minutes, is_measured = times.drive(origins, everywhere, REACH_MINUTES)
        is_near = minutes <= REACH_MINUTES
        unions = np.array([shapely.coverage_union_all(shapes[row]) for row in is_near])
        unions = np.where(shapely.is_empty(unions), country.shapes[origins], unions)
        has_estimates, has_matrix = (is_near & ~is_measured).any(axis=1), is_measured.any(axis=1)
        yield pd.DataFrame(
            {
                "codice_istat": codes[origins],
                "isochrone": shapely.to_wkb(
                    shapely.set_srid(unions, 4326), True, include_srid=True
                ),
                "reachable": ["{" + ",".join(codes[row]) + "}" for row in is_near],
                "population": pd.array([country.population[r].sum() for r in is_near], "Int64"),
                "time_source": np.select(
                    [~has_matrix, has_estimates], ["estimate", "mixed"], "matrix"
                ),
            }
        )
