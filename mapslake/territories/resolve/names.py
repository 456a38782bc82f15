"""Names of comuni and labour systems, and every territory that has borne each."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from mapslake.territories.history import History
from mapslake.territories.resolve.areas import list_names
from mapslake.territories.resolve.codes import group_ids
from mapslake.territories.resolve.match import NO_IDS, Ids
from mapslake.territories.spelling import fold, fold_loosely, fold_strictly, split_words

_TITLE = re.compile(r"(?i)^comune d(i |['’`])")
_FOOTNOTE = re.compile(r"(\s*(\(([a-z]|\d+|\*+)\)|\*+))+$")
_LOST_LETTER = re.compile(r"[\ufffd?]")
_SEPARATOR = re.compile(r"[-/*.(]")
_CUT_LENGTH = 28
"""Registers cut names at 30 characters or more, less a space or a mark that was trimmed."""


class Names:
    def __init__(self, history: History, level: str) -> None:
        self.all = list_names(history, level)
        folded = [(fold(name), id_, name_type) for name, id_, name_type in self.all]
        self.folded = [(name, id_) for name, id_, _ in folded]
        self._official = group_ids((name, id_) for name, id_, kind in folded if kind != "alias")
        self._local = group_ids((name, id_) for name, id_, kind in folded if kind == "local")
        self._aliases = group_ids((name, id_) for name, id_, kind in folded if kind == "alias")

    def find(self, text: str, among: Ids | None = None) -> Ids:
        """Return the territories with the closest form of this name. Nothing here is fuzzy."""

        def keep(ids: Ids) -> Ids:
            return ids if among is None else ids & among

        text = _FOOTNOTE.sub("", _TITLE.sub("", text))
        if _LOST_LETTER.search(text):
            return keep(self._find_damaged(text))
        ids = keep(self._official.get(fold(text), NO_IDS))
        if not ids:
            ids = next(filter(None, map(keep, self._list_other_readings(text))), NO_IDS)
            # Bastia was the name of Bastia Mondovì, but is also short for Bastia Umbra.
            if ids and keep(self._by_first_words.get(tuple(split_words(text)), NO_IDS)) - ids:
                return NO_IDS
        return self._tell_apart(text, ids) if len(ids) > 1 else ids

    def find_longer(self, text: str) -> Ids:
        """Return the territories with a name that begins with this text."""
        start = fold(text)
        return frozenset(id_ for name, id_ in self.folded if name.startswith(start))

    def _list_other_readings(self, text: str) -> Iterator[Ids]:
        yield self._aliases.get(fold(text), NO_IDS)
        yield self._loose.get(fold_loosely(text), NO_IDS)
        if len(text) >= _CUT_LENGTH and len(fold(text)) >= _CUT_LENGTH // 2:
            yield self.find_longer(text)
        # Two languages, of which the second is often cut or spelt without its diacritics.
        for separator in _SEPARATOR.finditer(text):
            first, second = fold(text[: separator.start()]), fold(text[separator.end() :])
            if second in self._official:
                yield self._official.get(first, NO_IDS) & self._official[second]
            else:
                yield self._local.get(first, NO_IDS)

    def _find_damaged(self, text: str) -> Ids:
        """A change of encoding leaves a mark for each accented letter that it loses: So?i."""
        pattern = re.compile("(?i)" + "[^ -~]".join(map(re.escape, _LOST_LETTER.split(text))))
        names = ((name, id_) for name, id_, _ in self.all if not name.isascii())
        return frozenset(id_ for name, id_ in names if pattern.fullmatch(name))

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

    @cached_property
    def _by_first_words(self) -> dict[tuple[str, ...], Ids]:
        names = ((tuple(split_words(name)), id_) for name, id_, kind in self.all if kind != "alias")
        return group_ids((words[:n], id_) for words, id_ in names for n in range(1, len(words)))


@lru_cache(maxsize=4)
def load_names(history: History, level: str) -> Names:
    return Names(history, level)
