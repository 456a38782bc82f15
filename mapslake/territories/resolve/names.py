"""Names of comuni and labour systems, and every territory that has borne each."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from mapslake.territories.history import History
from mapslake.territories.resolve.areas import list_names
from mapslake.territories.resolve.codes import group_ids
from mapslake.territories.resolve.match import NO_IDS, Ids
from mapslake.territories.resolve.spelling import fold, fold_loosely, fold_strictly

_TITLE = re.compile(r"(?i)^comune d(i |['’`])")
_FOOTNOTE = re.compile(r"(\s*(\(([a-z]|\d+|\*+)\)|\*+))+$")


class Names:
    def __init__(self, history: History, level: str) -> None:
        self.all = list_names(history, level)
        folded = [(fold(name), id_, name_type) for name, id_, name_type in self.all]
        self.folded = [(name, id_) for name, id_, _ in folded]
        self._official = group_ids((name, id_) for name, id_, kind in folded if kind != "alias")
        self._aliases = group_ids((name, id_) for name, id_, kind in folded if kind == "alias")

    def find(self, text: str, among: Ids | None = None) -> Ids:
        """Return the territories with the closest form of this name. Nothing here is fuzzy."""
        text = _FOOTNOTE.sub("", _TITLE.sub("", text))
        for ids in self._list_readings(text):
            if found := ids if among is None else ids & among:
                return self._tell_apart(text, found) if len(found) > 1 else found
        return NO_IDS

    def is_short_for(self, text: str, ids: Ids) -> bool:
        """Tell whether the text is the beginning of a name of one of these territories."""
        return any(id_ in ids and name.startswith(fold(text)) for name, id_ in self.folded)

    def _list_readings(self, text: str) -> Iterator[Ids]:
        yield self._official.get(fold(text), NO_IDS)
        yield self._aliases.get(fold(text), NO_IDS)
        yield self._loose.get(fold_loosely(text), NO_IDS)
        # Two languages. A hyphen also joins the parts of one name, so both must then be known.
        languages = [ids for ids in self._find_parts(r"[/*]", text) if ids]
        for parts in (languages, self._find_parts(r"-", text)):
            yield parts[0].intersection(*parts) if parts else NO_IDS

    def _find_parts(self, separator: str, text: str) -> list[Ids]:
        return [self._official.get(fold(part), NO_IDS) for part in re.split(separator, text)]

    def _tell_apart(self, text: str, ids: Ids) -> Ids:
        """An accent or a space is evidence. Its absence is not: files drop them."""
        strict = fold_strictly(text)
        if strict == fold(text):
            return ids
        exact = {id_ for name, id_, _ in self.all if id_ in ids and fold_strictly(name) == strict}
        return frozenset(exact) or ids

    @cached_property
    def _loose(self) -> dict[str, Ids]:
        return group_ids((fold_loosely(name), id_) for name, id_, _ in self.all)


@lru_cache(maxsize=4)
def load_names(history: History, level: str) -> Names:
    return Names(history, level)
