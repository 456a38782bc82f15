"""The territories that a dataset claims to cover."""

from datetime import date

import pandas as pd

from mapslake.errors import SpecError
from mapslake.territories.resolve.match import NO_IDS, Ids, Key, Match
from mapslake.territories.resolve.matcher import Matcher


def list_expected(matcher: Matcher, loaded: Ids, on_date: date) -> Ids:
    expected = matcher.timeline.list_in_force(on_date)
    if matcher.spec.covers:
        expected &= list_covered(matcher, matcher.level, on_date)
    if matcher.level == "regione" and loaded & matcher.codes.autonomous_ids:
        parts = matcher.codes.autonomous_ids
        if matcher.spec.covers:
            parts &= list_covered(matcher, "provincia", on_date)
        expected = expected - matcher.codes.find_number("regione", 4) | parts
    return expected


def list_covered(matcher: Matcher, level: str, on_date: date) -> Ids:
    """Return the territories of a level that `covers` names, in whole or in part."""
    history, named = matcher.history, NO_IDS
    for text in matcher.spec.covers or ():
        is_comune = len(text) == 6 and text.isdecimal()
        ids = matcher.codes.find("istat", text, "comune") if is_comune else NO_IDS
        if not (ids := ids or matcher.areas.find_any(text)):
            raise SpecError(
                f"territory.covers has {text!r}, which is no region, province or comune. Give an"
                " area's name or plate, or an ISTAT code of two, three or six digits."
            )
        named |= ids
    comuni = pd.Index(list(named), dtype=int)
    for area_level in ("provincia", "regione"):
        areas = history.map_to_areas(area_level, on_date)
        comuni = comuni.union(areas.index[areas.isin(named)])
    holders = history.map_to_areas(level, on_date)
    return frozenset(holders[holders.index.isin(comuni)].tolist())


def list_doubtful(matcher: Matcher, keys: list[Key], matches: list[Match]) -> Ids:
    """Return the namesakes that a row set aside may belong to. Zero would be wrong for them."""
    namesakes = (
        matcher.find_name(key["name"], matcher.list_comuni_near(key))
        for key, match in zip(keys, matches, strict=True)
        if match.outcome == "set_aside" and key.get("name")
    )
    return NO_IDS.union(*(ids for ids in namesakes if len(ids) > 1))
