"""Provinces and regions as people write them."""

import re
from functools import cached_property, lru_cache

from mapslake.territories.history import History
from mapslake.territories.resolve.codes import group_ids, load_codes
from mapslake.territories.resolve.match import NO_IDS, Ids
from mapslake.territories.spelling import fold_loosely, read_number, split_words

_PROVINCE_TITLE = re.compile(
    r"\b(provincia|prov|p ?a|citta metropolitana|c ?m|libero consorzio( comunale)?"
    r"|ente di decentramento regionale)( autonoma| aut| regionale)?\b(?!$)"
)
_REGION_TITLE = re.compile(r"^regione( autonoma)?\b")

# By ISTAT code: short, foreign and former names, and former plates, that ISTAT's lists lack.
_INFORMAL = {
    "provincia": {
        7: ("Aosta", "Aoste", "Valle d'Aosta", "Val d'Aosta"),
        11: ("Spezia",),
        21: ("Alto Adige", "Südtirol", "Bolzano Alto Adige", "Alto Adige Südtirol"),
        22: ("Trentino",),
        40: ("Forlì", "FO"),
        41: ("Pesaro", "PS"),
        45: ("Massa",),
        58: ("Roma Capitale",),
        66: ("Aquila",),
        103: ("Verbania", "Verbano", "VCO"),
        108: ("Monza",),
        110: ("BAT", "Barletta"),
    },
    "regione": {
        2: ("Val d'Aosta", "Valle Aosta", "VdA"),
        4: ("Trentino A.A.", "Trentino A. Adige", "TAA"),
        6: ("Friuli", "Friuli V.G.", "Friuli V. Giulia", "Friuli Venezia G.", "FVG"),
        8: ("Emilia R.", "E. Romagna"),
        19: ("Siciliana",),
    },
}


class Areas:
    def __init__(self, history: History) -> None:
        self.history, self.codes = history, load_codes(history)
        self._found: dict[tuple[str, str], Ids] = {}

    def find(self, level: str, text: str) -> Ids:
        """Return the provinces or regions that have had this name, plate or code."""
        if (level, text) not in self._found:
            number = read_number(text)
            self._found[level, text] = (
                self._find_name(level, text)
                if number is None
                else self.codes.find_number(level, number)
            )
        return self._found[level, text]

    def find_region(self, text: str) -> Ids:
        """Return a region, or Trento or Bolzano in its place."""
        bracketed = re.fullmatch(r"(?i)trentino.*\((.+)\)", text)
        if bracketed and (province := self.find("provincia", bracketed[1])):
            return province
        return (
            self.find("regione", text) or self.find("provincia", text) & self.codes.autonomous_ids
        )

    def find_any(self, text: str) -> Ids:
        """Return the area of either level. A code of three digits is a province's."""
        if re.fullmatch(r"[0-9]{3}", text):
            return self.find("provincia", text)
        return self.find("regione", text) or self.find("provincia", text)

    def _find_name(self, level: str, text: str) -> Ids:
        names = self._names[level]
        if ids := names.get(_fold_area(text)):
            return ids
        found = {names.get(_fold_area(part)) for part in re.split(r"[/*()]| - ", text)}
        known = [ids for ids in found if ids]
        if len(known) == 1:  # Two languages, or a name with its plate or a footnote's mark.
            return known[0]
        nuts = self.codes.find_nuts(text.upper())
        return nuts & NO_IDS.union(*names.values()) if nuts else NO_IDS

    @cached_property
    def _names(self) -> dict[str, dict[str, Ids]]:
        return {level: self._index_names(level) for level in _INFORMAL}

    def _index_names(self, level: str) -> dict[str, Ids]:
        pairs = [
            (part, id_)
            for name, id_, _ in list_names(self.history, level)
            for part in (name, *name.split("/"))
        ]
        pairs += self.codes.list_codes("sigla", level)
        for number, names in _INFORMAL[level].items():
            pairs += [(n, id_) for n in names for id_ in self.codes.find_number(level, number)]
        return group_ids((_fold_area(name), id_) for name, id_ in pairs)


def is_titled_province(text: str) -> bool:
    """Tell `Provincia di Roma` from `Roma`."""
    return bool(_PROVINCE_TITLE.match(" ".join(split_words(text))))


def _fold_area(text: str) -> str:
    words = split_words(text)
    if len(plate := "".join(words)) == 2:  # AL is Alessandria, not a linking word.
        return plate
    return fold_loosely(_PROVINCE_TITLE.sub("", _REGION_TITLE.sub("", " ".join(words))))


def list_names(history: History, level: str) -> list[tuple[str, int, str]]:
    """Return name, territory id and type of name, for all that a level has ever had."""
    ids = history.codes.loc[history.codes["level"] == level, "territory_id"]
    names = history.names[history.names["territory_id"].isin(ids)]
    columns = (names[column].tolist() for column in ("name", "territory_id", "name_type"))
    return list(zip(*columns, strict=True))


@lru_cache(maxsize=2)
def load_areas(history: History) -> Areas:
    return Areas(history)
