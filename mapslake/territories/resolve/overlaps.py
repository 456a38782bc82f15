"""Rows whose land is also another row's, and which would be counted twice."""

from datetime import date

from mapslake.territories.history import Change
from mapslake.territories.resolve.match import NO_IDS, Ids, Key, Match
from mapslake.territories.resolve.matcher import Matcher


def list_loaded(matches: list[Match]) -> Ids:
    return NO_IDS.union(*(match.ids for match in matches if match.outcome == "loaded"))


def set_aside_parts(
    matcher: Matcher, keys: list[Key], matches: list[Match], adds_up: bool
) -> list[Match]:
    """Let a territory's own row win over the rows of those that it was formed from.

    Where rows add up, a predecessor's may hold more parts, and leaving it out would cut the sum.
    """
    loaded = list_loaded(matches)
    overlaps = _find_overlaps(matcher, loaded, "merger")
    wholes = {id_: change.successor_id for id_, change in overlaps.items()}
    if matcher.level == "regione":
        for region_id in matcher.codes.find_number("regione", 4) & loaded:
            wholes |= dict.fromkeys(matcher.codes.autonomous_ids, region_id)

    def set_aside(key: Key, part_id: int) -> Match:
        whole = matcher.wording.name(frozenset({wholes[part_id]}))
        reason = f"{matcher.wording.quote(key)} is part of {whole}, which has its own row."
        if adds_up and part_id in overlaps:
            reason += " To add this one to it, correct it to that code; if not, to `ignored`."
            return Match("rejected", reason=reason, allowed_ids=NO_IDS)
        return Match("set_aside", reason=reason, is_in_totals=False)

    return [
        set_aside(key, min(match.ids))
        if match.outcome == "loaded" and min(match.ids) in wholes
        else match
        for key, match in zip(keys, matches, strict=True)
    ]


def reject_absorbed(
    matcher: Matcher, keys: list[Key], matches: list[Match], on_date: date
) -> list[Match]:
    """Refuse to guess whether an absorber's row includes a comune that still has its own.

    An absorber keeps its code, so unlike a merged comune it shows nothing by being in the file.
    """
    overlaps = _find_overlaps(matcher, list_loaded(matches), "incorporation")
    absorbed = {id_: change for id_, change in overlaps.items() if change.on_date <= on_date}

    def reject(key: Key, change: Change) -> Match:
        absorber = matcher.wording.name(frozenset({change.successor_id}))
        reason = (
            f"{matcher.wording.quote(key)} became part of {absorber} on {change.on_date}, and the"
            f" file, which is on the comuni of {on_date}, has rows for both. If the absorber's"
            " figure includes this one, correct this row to `ignored`; if not, to its own code."
        )
        return Match("rejected", reason=reason, allowed_ids=NO_IDS)

    return [
        reject(key, absorbed[min(match.ids)])
        if match.outcome == "loaded" and min(match.ids) in absorbed and not match.is_corrected
        else match
        for key, match in zip(keys, matches, strict=True)
    ]


def map_list_to_successors(matcher: Matcher, loaded: Ids, on_date: date) -> dict[int, int]:
    """Return where a list's facilities are counted, for the comuni that do not keep their own.

    A list may already use a comune formed after its date: that one then takes its parts' rows.
    """
    timeline = matcher.timeline
    moves = timeline.map_to_successors(on_date)
    for id_ in timeline.endings:
        for change in timeline.follow(id_):
            if change.kind == "merger" and change.successor_id in loaded:
                moves[id_] = moves.get(change.successor_id, change.successor_id)
    return {id_: _follow_moves(moves, id_) for id_ in moves}


def _follow_moves(moves: dict[int, int], territory_id: int) -> int:
    while territory_id in moves:
        territory_id = moves[territory_id]
    return territory_id


def _find_overlaps(matcher: Matcher, loaded: Ids, kind: str) -> dict[int, Change]:
    """Return, by loaded comune, the last change of a kind that takes it into another loaded one."""
    return {
        id_: change
        for id_ in loaded & matcher.timeline.endings.keys()
        for change in matcher.timeline.follow(id_)
        if change.kind == kind and change.successor_id in loaded
    }
