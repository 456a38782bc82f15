"""The territories that a dataset claims to cover."""

from datetime import date

import pandas as pd

from mapslake.errors import SpecError
from mapslake.territories.resolve.match import NO_IDS, Ids
from mapslake.territories.resolve.matcher import Matcher


def list_expected(matcher: Matcher, loaded: Ids, on_date: date) -> Ids:
    expected = matcher.timeline.list_in_force(on_date)
    if matcher.spec.covers:
        expected &= _list_covered(matcher, matcher.level, on_date)
    if matcher.level == "regione" and loaded & matcher.codes.autonomous_ids:
        parts = matcher.codes.autonomous_ids
        if matcher.spec.covers:
            parts &= _list_covered(matcher, "provincia", on_date)
        expected = expected - matcher.codes.find_number("regione", 4) | parts
    return expected


def _list_covered(matcher: Matcher, level: str, on_date: date) -> Ids:
    history, area_ids = matcher.history, NO_IDS
    for text in matcher.spec.covers or ():
        if not (ids := matcher.areas.find_any(text)):
            raise SpecError(
                f"territory.covers has {text!r}, which is no region or province. Give a name,"
                " a plate, or a code of two digits for a region and three for a province."
            )
        area_ids |= ids
    comuni = pd.Index([], dtype=int)
    for area_level in ("provincia", "regione"):
        areas = history.map_to_areas(area_level, on_date)
        comuni = comuni.union(areas.index[areas.isin(area_ids)])
    holders = history.map_to_areas(level, on_date)
    return frozenset(holders[holders.index.isin(comuni)].tolist())
