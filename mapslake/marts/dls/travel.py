"""Driving times between comuni: from a loaded matrix, or estimated over neighbouring comuni."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from mapslake.marts.dls.country import Country, Flags, Floats, Integers
from mapslake.marts.method import Travel

_LEAST_MINUTES = 0.001  # A sparse matrix takes zero for no road.


class Drives(NamedTuple):
    minutes: Floats
    """A row for each origin. Infinite where there is no road."""
    is_measured: Flags


class Roads:
    """The estimate. It only goes from a comune to one that touches it, so never over the sea."""

    def __init__(self, country: Country) -> None:
        self.ends = country.neighbours
        self.km = country.measure_km(*self.ends)
        zones = country.read_text("istat_classificazioni_comuni.zona_altimetrica")
        self.zones = zones.fillna("Collina").str.split().str[0].str.lower()
        altitudes = country.read_numbers("istat_classificazioni_comuni.altitudine_m")[self.ends]
        self.climb_m = np.nan_to_num(abs(altitudes[0] - altitudes[1]))

    def weigh(self, travel: Travel) -> csr_array:
        pace = self.zones.map(travel.minutes_per_km).to_numpy(float)[self.ends].mean(axis=0)
        minutes = self.km * pace + self.climb_m / 100 * travel.minutes_per_100_m
        return csr_array((minutes + _LEAST_MINUTES, tuple(self.ends)), (len(self.zones),) * 2)


class TravelTimes:
    def __init__(self, country: Country, travel: Travel) -> None:
        self._start_minutes = travel.start_minutes
        self._roads = Roads(country).weigh(travel)
        self._matrix = _read_matrix(country)
        self._is_origin = np.diff(self._matrix.indptr) > 0
        self._is_destination = np.isin(np.arange(len(country)), self._matrix.indices)

    def estimate(self, origins: Integers, destinations: Integers, limit: float = np.inf) -> Floats:
        if len(origins) > len(destinations):
            return self.estimate(destinations, origins, limit).T
        minutes = dijkstra(self._roads, indices=origins, limit=limit)[:, destinations]
        return np.where(origins[:, None] == destinations, 0, minutes + self._start_minutes)

    def drive(self, origins: Integers, destinations: Integers, limit: float = np.inf) -> Drives:
        """The matrix decides between the comuni that it knows. Times past `limit` may be lost."""
        minutes = self.estimate(origins, destinations, limit)
        is_self = origins[:, None] == destinations
        is_measured = self._is_origin[origins, None] & (
            self._is_destination[destinations] | is_self
        )
        if is_measured.any():
            measured = self._matrix[origins][:, destinations].toarray()
            measured[measured == 0] = np.inf
            minutes = np.where(is_measured & ~is_self, measured, minutes)
        return Drives(minutes, is_measured)


def _read_matrix(country: Country) -> csr_array:
    """Destinations that have merged since are reached as soon as the first of them."""
    rows = country.read_text("istat_matrice_distanze.tempi").reset_index(drop=True).dropna()
    pairs = [np.array(row.replace(":", " ").split(), float).reshape(-1, 2) for row in rows]
    codes, minutes = np.vstack([np.empty((0, 2)), *pairs]).T
    named, positions = np.unique(codes, return_inverse=True)
    times = pd.DataFrame(
        {
            "origin": np.repeat(rows.index, [len(each) for each in pairs]),
            "destination": country.locate([f"{code:06.0f}" for code in named])[positions],
            "minutes": np.maximum(minutes, _LEAST_MINUTES),
        }
    )
    times = (
        times[times["destination"] >= 0].groupby(["origin", "destination"], as_index=False).min()
    )
    ends = times["origin"], times["destination"]
    return csr_array((times["minutes"], ends), (len(country),) * 2)
