"""Which of a file's territories go to which area, and what that does to each area's status."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

import pandas as pd

from mapslake.reconcile.areas import Areas
from mapslake.reconcile.succession import Succession
from mapslake.statuses import Status
from mapslake.territories.history import FIRST_DAY, History


@dataclass
class Crosswalk:
    carried: dict[int, int] = field(default_factory=dict)
    """The area that gets each source's whole figure. It needs all of its sources."""
    touched: set[tuple[int, int]] = field(default_factory=set)
    """(source, area), where the area has some of the source's land but none of its figure."""
    flags: dict[int, Status] = field(default_factory=dict)
    ties: set[tuple[int, int]] = field(default_factory=set)
    """Pairs of areas that the sources cannot tell apart. Joining them makes figures exact."""
    merger_dates: dict[int, date] = field(default_factory=dict)
    """By area, the first merger on the way to it."""
    land_notes: dict[int, set[tuple[int, ...]]] = field(default_factory=lambda: defaultdict(set))
    """By area, how the land behind its figure differs from its own."""

    def flag(self, area: int, status: Status) -> None:
        self.flags[area] = max(status, self.flags.get(area, Status.observed))

    def spread(self, source: int, areas: set[int], status: Status) -> None:
        """Record that a source's land lies in several areas."""
        for area in areas:
            self.flag(area, status)
            self.ties.add((min(areas), area))
            if self.carried.get(source) != area:
                self.touched.add((source, area))

    @cached_property
    def links(self) -> pd.DataFrame:
        """`territory_id`, `area_id` and `is_carried`, for carried and touched alike."""
        touched = sorted(self.touched)
        return pd.DataFrame(
            {
                "territory_id": [*self.carried, *(source for source, _ in touched)],
                "area_id": [*self.carried.values(), *(area for _, area in touched)],
                "is_carried": [True] * len(self.carried) + [False] * len(touched),
            }
        )


def build_crosswalk(
    history: History, level: str, geography: date, present: set[int], areas: Areas
) -> Crosswalk:
    """Map a file with rows for the `present` territories to areas of its level or above."""
    geography = max(geography, FIRST_DAY)
    if level == "comune":
        return _walk_comuni(history, geography, present, areas)
    return _walk_areas(history, Areas.of_level(history, level, geography), present, areas)


def _walk_comuni(history: History, day: date, present: set[int], areas: Areas) -> Crosswalk:
    succession = Succession(history.changes)
    roster = set(history.list_in_force("comune", day).tolist())
    area_of = dict(zip(areas.area_of.index.tolist(), areas.area_of.tolist(), strict=True))
    sources = succession.date_sources(roster, day, present - roster)
    succession.undo_mergers(sources, day, present)

    unchanged = (sources.keys() - succession.changed_ids) & area_of.keys()
    walk = Crosswalk(carried={source: area_of[source] for source in unchanged})
    for source in sorted(sources.keys() & succession.changed_ids):
        if sources[source] <= areas.on_date:
            steps = succession.trace_forward(source, sources[source], area_of)
            area = walk.carried[source] = area_of[steps[-1].successor_id if steps else source]
            if steps:
                walk.merger_dates[area] = min(
                    steps[0].on_date, walk.merger_dates.get(area, date.max)
                )
            continue
        earlier = succession.trace_back(source, sources[source], areas.on_date, area_of, sources)
        overlapped = {area_of[comune] for comune in earlier}
        if len(overlapped) == 1:
            walk.carried[source] = overlapped.pop()
        else:
            # A row for a comune not yet split off leaves its donors' figures as published.
            is_early = source not in roster and succession.origins[source][0].kind == "split"
            walk.spread(source, overlapped, Status.before_split if is_early else Status.incomplete)

    for split in succession.splits:
        new = split.successor_id
        if day < split.on_date <= areas.on_date and new not in roster:
            donor_area, new_area = (
                area_of[succession.find_holder(comune, split.on_date, area_of)]
                for comune in (split.predecessor_id, new)
            )
            if donor_area != new_area:
                walk.spread(split.predecessor_id, {donor_area, new_area}, Status.before_split)
                walk.land_notes[donor_area].add((new,))
                walk.land_notes[new_area].add((new, new in present))
    return walk


def _walk_areas(history: History, own: Areas, present: set[int], areas: Areas) -> Crosswalk:
    """Provinces and regions have no events of their own: follow their comuni."""
    source_of = own.area_of
    if own.level == "regione":  # Trento and Bolzano may stand in for their region.
        provinces = history.map_to_areas("provincia", own.on_date).reindex(source_of.index)
        source_of = source_of.mask(provinces.isin(present) & ~source_of.isin(present), provinces)
    links = _walk_comuni(history, own.on_date, set(), areas).links
    overlaps: dict[int, Counter[int]] = defaultdict(Counter)
    for source, area in zip(links["territory_id"].map(source_of), links["area_id"], strict=True):
        overlaps[int(source)][area] += 1

    walk = Crosswalk()
    for source, counts in overlaps.items():
        if len(counts) == 1 or own.level != areas.level:
            walk.carried[source] = counts.most_common(1)[0][0]
        elif source in counts:
            walk.carried[source] = source
        if len(counts) > 1:
            is_forward = own.on_date <= areas.on_date
            walk.spread(
                source, set(counts), Status.before_split if is_forward else Status.incomplete
            )
            for area in counts:
                walk.land_notes[area].add((source, counts[area], counts.total()))
    # Nothing says whether a province from another date is also in the figures of its neighbours.
    members = history.containments
    for stray in present - overlaps.keys():
        comuni = members.loc[members["container_id"] == stray, "member_id"]
        overlapped = links.loc[links["territory_id"].isin(comuni), "area_id"]
        walk.spread(stray, set(overlapped.tolist()), Status.incomplete)
    if own.level == areas.level:
        # A new area that also has part of another would get a partial sum, published by nobody.
        for source, area in list(walk.carried.items()):
            if area in walk.flags and area not in overlaps:
                del walk.carried[source]
                walk.touched.add((source, area))
    return walk
