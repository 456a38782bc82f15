"""The estimate against the one real time that each comune has: its drive to the nearest pole."""

import numpy as np
from scipy.sparse.csgraph import connected_components, dijkstra

from mapslake.marts.dls.country import Country, Flags
from mapslake.marts.dls.travel import Roads
from mapslake.marts.method import Travel


class PoleTimes:
    def __init__(self, country: Country, travel: Travel) -> None:
        self._roads = Roads(country)
        self._published = country.read_numbers("dpcoe_aree_interne.minuti_al_polo")
        is_pole = country.read_text("dpcoe_aree_interne.classe").isin(["A", "B"]).to_numpy()
        self._poles = np.flatnonzero(is_pole)
        _, lands = connected_components(self._roads.weigh(travel))
        # A pole's own zero would flatter the estimate, and a small island's time is a ferry's.
        self.is_compared = ~is_pole & ~np.isnan(self._published) & np.isin(lands, lands[is_pole])
        # Whole provinces, those with an even code: neighbours have much the same error.
        self.is_held_out: Flags = np.array([int(code[:3]) % 2 == 0 for code in country.codes])

    def measure_error(self, travel: Travel, among: Flags) -> float:
        """Return the mean absolute error, in minutes."""
        minutes = dijkstra(self._roads.weigh(travel), indices=self._poles, min_only=True)
        errors = abs(travel.start_minutes + minutes - self._published)
        return float(errors[among & self.is_compared].mean())
