"""Guesses at what a rejected key meant. They are shown to a person and never applied."""

import difflib

from mapslake.registry.territory import CODE_ROLES
from mapslake.territories.resolve.match import NO_IDS, Ids, Key, Match
from mapslake.territories.resolve.matcher import Matcher
from mapslake.territories.resolve.names import load_names
from mapslake.territories.resolve.spelling import fold

MAX_SUGGESTIONS = 100
"""Per period. A file with more unknown keys has the wrong column, not misspellings."""


def suggest_correction(matcher: Matcher, key: Key, match: Match) -> str:
    """Return a line for the spec's `corrections`, or nothing if there is no point in one."""
    if not any(key.get(role) for role in (*CODE_ROLES, "name")):
        return ""
    wording = matcher.wording
    if ids := _guess(matcher, key, match):
        best = min(ids)
        reason = f"The file means {wording.name(frozenset({best}))}"
        line = wording.write_correction(key, wording.find_code(best), reason)
        return f"{line}  # a guess: check it"
    line = wording.write_correction(key, "set_aside", f"Belongs to no {matcher.level}")
    return f"{line}  # or give its code"


def _guess(matcher: Matcher, key: Key, match: Match) -> Ids:
    if not (text := key.get("name")):
        return NO_IDS
    if ids := matcher.find_name(text, matcher.list_comuni_near(key)) or matcher.find_name(text):
        return ids
    among, wanted = match.allowed_ids, fold(text)
    names = load_names(matcher.history, matcher.level).folded
    pool = {name: id_ for name, id_ in names if among is None or id_ in among}
    nearest = difflib.get_close_matches(wanted, pool, n=1, cutoff=0.8)
    longer = [name for name in pool if name.startswith(wanted)]
    return frozenset(pool[name] for name in nearest or (longer if len(longer) == 1 else ()))
