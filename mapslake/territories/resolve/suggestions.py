"""Guesses at what a rejected key meant. They are shown to a person and never applied."""

import difflib
from collections.abc import Iterator

from mapslake.registry.territory import CODE_ROLES
from mapslake.territories.resolve.match import NO_IDS, Ids, Key
from mapslake.territories.resolve.matcher import Matcher
from mapslake.territories.resolve.names import load_names
from mapslake.territories.spelling import fold

MAX_ALTERNATIVES = 3
MAX_SUGGESTIONS = 100
"""A file with more unknown keys has the wrong column, not misspellings."""


def suggest_correction(matcher: Matcher, key: Key) -> str:
    """Return a line for the spec's `corrections`, or nothing if there is no point in one."""
    if not any(key.get(role) for role in (*CODE_ROLES, "name")):
        return ""
    wording = matcher.wording
    if ids := next(filter(None, _list_guesses(matcher, key)), NO_IDS):
        best = min(ids)
        reason = f"The file means {wording.name(frozenset({best}))}"
        line = wording.write_correction(key, wording.find_code(best), reason)
        others = f", or {wording.name(ids - {best})}" if len(ids) > 1 else ""
        return f"{line}  # check this guess{others}"
    line = wording.write_correction(key, "set_aside", f"Belongs to no {matcher.level}")
    return f"{line}  # or give its code"


def _list_guesses(matcher: Matcher, key: Key) -> Iterator[Ids]:
    for role in CODE_ROLES:
        if key.get(role):
            yield matcher.find_code(role, key) & matcher.level_ids
    if not fold(text := key.get("name", "")):
        return
    near = matcher.list_comuni_near(key)
    yield matcher.find_name(text, near)
    names = load_names(matcher.history, matcher.level)
    longer = names.find_longer(text) & (near or matcher.level_ids)
    yield longer if len(longer) <= MAX_ALTERNATIVES else NO_IDS
    pool = {name: id_ for name, id_ in names.folded if near is None or id_ in near}
    yield frozenset(pool[name] for name in difflib.get_close_matches(fold(text), pool, 1, 0.8))
    yield matcher.find_name(text)  # The province may be the wrong one.
    if near:  # A file may add to a name what its neighbours have: Zeme Lomellina is Zeme.
        yield frozenset(id_ for name, id_ in pool.items() if fold(text).startswith(name))
