"""Codes, and every territory that each has ever meant."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import cached_property, lru_cache
from typing import TypeVar

from mapslake.territories.history import CODE_SCHEMES, History
from mapslake.territories.resolve.match import NO_IDS, Ids
from mapslake.territories.spelling import read_number

K = TypeVar("K", bound=Hashable)

AUTONOMOUS_PROVINCES = (21, 22)
"""Bolzano and Trento, which many tables of regions list in place of Trentino-Alto Adige."""

# NUTS 2010 renamed two groups of regions, and the provinces that had lost land. ISTAT's SDMX
# service still uses the older codes.
_RENAMED_NUTS = {"ITD": "ITH", "ITE": "ITI", "ITC45": "ITC4C", "ITF41": "ITF46", "ITF42": "ITF47"}


def group_ids(pairs: Iterable[tuple[K, int]]) -> dict[K, Ids]:
    groups = defaultdict(list)
    for key, territory_id in pairs:
        groups[key].append(territory_id)
    return {key: frozenset(ids) for key, ids in groups.items()}


class Codes:
    def __init__(self, history: History) -> None:
        self.history = history
        self._numbers: dict[str, dict[int | None, Ids]] = {}

    def find(self, role: str, text: str, level: str) -> Ids:
        """Return what a code may mean. That can be an area above the level: a total."""
        text = text.upper().replace(" ", "")
        if role == "cadastral":
            return self._cadastral.get(text, NO_IDS)
        number = read_number(text)
        if role == "electoral":
            return self._electoral.get(number or 0, NO_IDS)
        if number is None:
            return self.find_nuts(text)
        if level == "comune":
            return self._find_comune(number) or self._find_area_among_comuni(text, number)
        if level == "regione" and number in AUTONOMOUS_PROVINCES:
            level = "provincia"
        return self.find_number(level, number)

    def find_number(self, level: str, number: int) -> Ids:
        if level not in self._numbers:
            pairs = self.list_codes(level) if level in CODE_SCHEMES else []
            pairs += self.list_codes("istat", level) + self.list_codes("uts", level)
            self._numbers[level] = group_ids((read_number(code), id_) for code, id_ in pairs)
        return self._numbers[level].get(number, NO_IDS)

    def find_nuts(self, text: str) -> Ids:
        if re.fullmatch(r"IT[0-9]{3}", text):  # SDMX, for provinces newer than NUTS 2006.
            return self.find_number("provincia", int(text[2:]))
        return self._nuts.get(_modernise_nuts(text), NO_IDS) if text.startswith("IT") else NO_IDS

    def list_codes(self, scheme: str, type_code: str | None = None) -> list[tuple[str, int]]:
        table = self.history.identifiers
        table = table[table["scheme"] == scheme]
        table = table[table["type_code"] == type_code] if type_code else table
        return list(zip(table["identifier"].tolist(), table["territory_id"].tolist(), strict=True))

    @cached_property
    def autonomous_ids(self) -> Ids:
        return NO_IDS.union(*(self.find_number("provincia", n) for n in AUTONOMOUS_PROVINCES))

    def _find_comune(self, number: int) -> Ids:
        region, code = divmod(number, 1_000_000)
        ids = self.find_number("comune", code)
        # Without this check, any longer number that ends like a comune's code would be one.
        if region and not ids & self.list_comuni(self.find_number("regione", region)):
            return NO_IDS
        return ids

    def _find_area_among_comuni(self, text: str, number: int) -> Ids:
        if number % 1000 == 0:
            return self.find_number("provincia", number // 1000)
        level = {2: "regione", 3: "provincia"}.get(len(text))
        return self.find_number(level, number) if level else NO_IDS

    @lru_cache(maxsize=512)  # noqa: B019 - instances are cached for as long anyway.
    def list_comuni(self, area_ids: Ids) -> Ids:
        """Return the comuni that have ever been in any of these provinces or regions."""
        members = [self.members.get(area_id, NO_IDS) for area_id in area_ids]
        direct = NO_IDS.union(*members)
        provinces = frozenset(direct & self.members.keys())
        return direct - provinces | (self.list_comuni(provinces) if provinces else NO_IDS)

    @cached_property
    def members(self) -> dict[int, Ids]:
        links = self.history.containments
        return group_ids(
            zip(links["container_id"].tolist(), links["member_id"].tolist(), strict=True)
        )

    @cached_property
    def _cadastral(self) -> dict[str, Ids]:
        return group_ids(self.list_codes("catasto"))

    @cached_property
    def _electoral(self) -> dict[int, Ids]:
        codes = self.list_codes("elettorale", "comune")
        return group_ids((int(part), id_) for code, id_ in codes for part in (code, code[-7:]))

    @cached_property
    def _nuts(self) -> dict[str, Ids]:
        pairs = self.list_codes("nuts", "provincia") + self.list_codes("nuts", "regione")
        codes = group_ids((_modernise_nuts(code), id_) for code, id_ in pairs)
        bolzano, trento = (self.find_number("provincia", n) for n in AUTONOMOUS_PROVINCES)
        return codes | {"ITH1": bolzano, "ITH2": trento, "ITHA": self.find_number("regione", 4)}


def _modernise_nuts(code: str) -> str:
    return _RENAMED_NUTS.get(code) or _RENAMED_NUTS.get(code[:3], code[:3]) + code[3:]


@lru_cache(maxsize=2)
def load_codes(history: History) -> Codes:
    return Codes(history)
