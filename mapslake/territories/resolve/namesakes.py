"""Choosing among the territories that share a name or a code."""

from collections import defaultdict
from datetime import date

from mapslake.territories.resolve.coverage import list_covered
from mapslake.territories.resolve.match import Ids, Key, Match
from mapslake.territories.resolve.matcher import Matcher
from mapslake.territories.spelling import fold_strictly


def settle_namesakes(
    matcher: Matcher, keys: list[Key], matches: list[Match], on_date: date
) -> list[Match]:
    """Leave each match with one territory, or reject it."""
    if all(len(match.ids) < 2 for match in matches):
        return matches
    in_force = matcher.timeline.list_in_force(on_date)
    covered = list_covered(matcher, matcher.level, on_date) if matcher.spec.covers else in_force
    names_used = defaultdict(set)
    for key, match in zip(keys, matches, strict=True):
        if match.outcome == "loaded" and len(match.ids) == 1:
            names_used[min(match.ids)].add(key.get("name", ""))

    def read_other_rows(key: Key, ids: Ids) -> Ids:
        # Beside Calliano Monferrato, Calliano is the other one.
        name = fold_strictly(key.get("name", ""))
        used = {id_ for id_ in ids if set(map(fold_strictly, names_used.get(id_, ()))) - {name}}
        ids = ids - used or ids
        # Beside Gambugliano, Sovizzo is the one from before their merger, whatever the date.
        for id_ in ids:
            merged = matcher.timeline.predecessors.get(id_, set())
            if merged & ids and (merged - ids) & names_used.keys():
                return ids - {id_}
        return ids

    def settle(key: Key, match: Match) -> Match:
        if match.outcome != "loaded":
            areas = matcher.history.list_in_force("provincia", on_date)
            return match._replace(ids=match.ids.intersection(areas) or frozenset({min(match.ids)}))
        # A list may name one comune in several ways, so its other rows prove nothing.
        ids = match.ids if matcher.is_list else read_other_rows(key, match.ids)
        ids = ids & covered or ids & in_force or _keep_nearest_in_time(matcher, ids)
        if len(ids) == 1:
            return match._replace(ids=ids)
        reason = f"{matcher.wording.quote(key)} may be {matcher.wording.name(ids)}."
        return Match("rejected", reason=reason, allowed_ids=matcher.timeline.add_successors(ids))

    return [settle(k, m) if len(m.ids) > 1 else m for k, m in zip(keys, matches, strict=True)]


def _keep_nearest_in_time(matcher: Matcher, ids: Ids) -> Ids:
    """Of namesakes that are all gone, one that ended in another is the further in the past."""
    predecessors = matcher.timeline.predecessors
    return ids.difference(*(predecessors.get(id_, ()) for id_ in ids))
