"""Population and area as weights, taken on the nearest day on which a whole group has one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

import pandas as pd

from mapslake.reconcile.areas import Areas
from mapslake.reconcile.crosswalk import Crosswalk, build_crosswalk
from mapslake.reconcile.figures import Snapshot
from mapslake.territories.history import History

_FARTHER_THAN_ANY_DAY = 10**6


def group_by_nearness(snapshots: Sequence[Snapshot], days: Mapping[str, date]) -> list[list[str]]:
    """Group the periods whose days put the snapshots in one order, and so get the same weights."""
    groups = defaultdict(list)
    for period, day in days.items():
        distances = [abs(snapshot.reference_date - day) for snapshot in snapshots]
        groups[tuple(sorted(range(len(snapshots)), key=distances.__getitem__))].append(period)
    return list(groups.values())


def weigh_sources(
    history: History,
    snapshots: Sequence[Snapshot],
    level: str,
    geography: date,
    walk: Crosswalk,
    areas: Areas,
) -> pd.Series:
    """Return each source's share of its area, by (source, area), for areas with several sources.

    A merged comune is weighed nearest its first merger, a larger area nearest the geography date.
    """
    links = walk.links[walk.links.duplicated("area_id", keep=False)]
    merger_dates = walk.merger_dates if areas.level == "comune" else {}
    wanted_days = links["area_id"].map(lambda area: merger_dates.get(area, geography).toordinal())
    sources = Areas.of_level(history, level, geography)
    parts = [sources]
    if level == "regione":  # Trento and Bolzano may stand in for their region.
        parts.append(Areas.of_level(history, "provincia", geography))

    shares = pd.Series(float("nan"), index=links.index)
    distances = pd.Series(float("inf"), index=links.index)
    for snapshot in sorted(snapshots, key=lambda s: abs(s.reference_date - geography)):
        distance = (wanted_days - snapshot.reference_date.toordinal()).abs()
        distance += _FARTHER_THAN_ANY_DAY * snapshot.is_last_resort
        if not (distance < distances).any():
            continue
        known = pd.concat([_carry_exactly(history, snapshot, part) for part in parts])
        # A row for a comune outside the geography date's roster takes that comune's own weight.
        own = snapshot.values[~snapshot.values.index.isin(sources.area_of.index)]
        weights = links["territory_id"].map(known.combine_first(own))
        totals = weights.groupby(links["area_id"]).transform("sum", skipna=False)
        is_better = (totals > 0) & (distance < distances)
        shares = shares.mask(is_better, weights / totals)
        distances = distances.mask(is_better, distance)
    return shares.set_axis(pd.MultiIndex.from_frame(links[["territory_id", "area_id"]]))


def _carry_exactly(history: History, snapshot: Snapshot, areas: Areas) -> pd.Series:
    """Sum a snapshot into the areas for which that is exact."""
    geography = snapshot.geography
    walk = build_crosswalk(
        history, "comune", geography.on_date, set(geography.territory_ids), areas
    )
    area_of = pd.Series(walk.carried)
    totals = snapshot.values.reindex(area_of.index).groupby(area_of).sum(skipna=False)
    return totals.drop(list(walk.flags), errors="ignore").dropna()
