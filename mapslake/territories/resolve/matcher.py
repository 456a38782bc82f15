"""What one key says by itself, before the date and the file's other rows are known."""

import re
from functools import lru_cache

from mapslake.errors import SpecError
from mapslake.registry.territory import CODE_ROLES, CorrectionSpec, TerritorySpec
from mapslake.territories.history import History
from mapslake.territories.resolve.areas import is_titled_province, load_areas
from mapslake.territories.resolve.codes import load_codes
from mapslake.territories.resolve.match import NO_IDS, Ids, Key, Match
from mapslake.territories.resolve.names import load_names
from mapslake.territories.resolve.timeline import load_timeline
from mapslake.territories.resolve.wording import Wording
from mapslake.territories.spelling import fold, fold_strictly, read_number, split_words

_TOTAL = re.compile(
    r"(?:total[ei]?|tot|(?:in )?complesso)"
    r"(?: (?:generale|complessivo|comuni|provinc(?:e|ia|iale)|region(?:i|e|ale)))?"
    r"(?: (?P<area>.+))?"
)
_ITALY = re.compile(r"(total[ei]?|tot)?(it|ita|italia|italy|nazionale)(totale)?")
_GROUP_OF_REGIONS = re.compile(
    r"(totale)?(italia)?(nord(ovest|est|occidentale|orientale)?|centro(nord|sud)?|centrale"
    r"|sud(e?isole)?|meridionale|settentrionale|isole|insulare|mezzogiorno|it[c-i]|itcd|itfg|itcde)"
)
_ABROAD = re.compile(r"(all|stato)?estero|statiesteri|ee|abroad|extraregio|itz{1,3}")
_NAME_WITH_PLATE = re.compile(r"(.+?)\s*\(([A-Za-z]{2})\)")


class Matcher:
    def __init__(self, history: History, spec: TerritorySpec, is_list: bool) -> None:
        self.history, self.spec, self.level, self.is_list = history, spec, spec.level, is_list
        self.codes, self.areas = load_codes(history), load_areas(history)
        self.timeline = load_timeline(history, spec.level)
        self.wording = Wording(history, spec)
        extra_ids = self.codes.autonomous_ids if spec.level == "regione" else NO_IDS
        self.level_ids = self.timeline.ids | extra_ids
        self._corrections = [
            ({role: set(map(_compare_as, texts)) for role, texts in c.text_keys.items()}, c)
            for c in spec.corrections
        ]
        self._matches: dict[tuple[tuple[str, str], ...], Match] = {}

    def match(self, key: Key) -> Match:
        items = tuple(key.items())
        if items not in self._matches:
            self._matches[items] = self._correct(key) or self._match(key)
        return self._matches[items]

    def find_area(self, key: Key) -> Ids:
        """Return the province, or else the region, that the key gives beside its territory."""
        plate = _NAME_WITH_PLATE.fullmatch(key.get("name", ""))
        province = key.get("province") or key.get("istat_province") or (plate and plate[2])
        ids = self.areas.find("provincia", province) if province else NO_IDS
        return ids or (self.areas.find_region(key["region"]) if key.get("region") else NO_IDS)

    def list_comuni_near(self, key: Key) -> Ids | None:
        """Return the comuni that the key's province or region allows, or None for any."""
        area = self.find_area(key) if self.level == "comune" else None
        return self.codes.list_comuni(area) if area else None

    def find_name(self, text: str, among: Ids | None = None) -> Ids:
        if self.level == "regione":
            return self.areas.find_region(text)
        if self.level == "provincia":
            return self.areas.find("provincia", text)
        plate = _NAME_WITH_PLATE.fullmatch(text)
        return load_names(self.history, self.level).find(plate[1] if plate else text, among)

    def _correct(self, key: Key) -> Match | None:
        for values, correction in self._corrections:
            if all(role in key and _compare_as(key[role]) in values[role] for role in values):
                return self._apply(correction, key)
        return None

    def _apply(self, correction: CorrectionSpec, key: Key) -> Match:
        reason = f"{self.wording.quote(key)}: {correction.reason.rstrip('. ')}."
        if correction.to == "total":
            return Match("total", self.find_area(key), reason)
        if correction.to in ("set_aside", "ignored"):
            return Match("set_aside", self.find_area(key), reason, correction.to == "set_aside")
        ids = self.codes.find("istat", correction.to, self.level) & self.level_ids
        if not ids:
            raise SpecError(
                f"A correction leads to {correction.to!r}, which is the code of no {self.level}."
                " Find the code with `mapslake lookup`."
            )
        return Match("loaded", ids, is_corrected=True)

    def _match(self, key: Key) -> Match:
        found = {role: self.find_code(role, key) for role in CODE_ROLES if key.get(role)}
        if key.get("name"):
            if not any(found.values()) and _ABROAD.fullmatch(fold(key.get("province", ""))):
                return Match("set_aside", reason=f"{self.wording.quote(key)} is abroad.")
            found["name"] = self.find_name(key["name"], self.list_comuni_near(key))
        found = {role: ids for role, ids in found.items() if ids}
        if not found:
            return self._match_no_territory(key)
        (first, ids), *others = found.items()
        for role, other_ids in others:
            if self.level == "regione" and ids == self.codes.find_number("regione", 4):
                ids = other_ids & self.codes.autonomous_ids or ids  # Both go under code 04.
            if ids & other_ids:
                ids &= other_ids
            elif self._disagrees(ids, other_ids, key, role):
                reason = self.wording.explain_conflict(key, {first: ids, role: other_ids})
                return Match("rejected", reason=reason, allowed_ids=NO_IDS)
        return Match("loaded", ids) if ids <= self.level_ids else self._match_area(key, ids)

    def find_code(self, role: str, key: Key) -> Ids:
        text = key[role]
        if f"{role}_province" in key:
            province, number = read_number(key[f"{role}_province"]), read_number(text)
            digits = 3 if role == "istat" else 4
            if province is None or number is None:
                return NO_IDS
            if number < 10**digits:
                text = f"{province:03}{number:0{digits}}"
        ids = self.codes.find(role, text, self.level)
        # In a list of facilities, a number too short for a comune is a mistake and not a total.
        return ids & self.level_ids if self.is_list and read_number(text) else ids

    def _disagrees(self, ids: Ids, other_ids: Ids, key: Key, role: str) -> bool:
        if not ids <= self.level_ids:  # The row of the province of Roma is named like a comune.
            named = (self.areas.find(level, key[role]) for level in ("provincia", "regione"))
            return other_ids <= self.level_ids and not ids & NO_IDS.union(*named)
        # Files update one column before another, so a comune agrees with its successor.
        add_successors = self.timeline.add_successors
        if add_successors(ids) & other_ids or add_successors(other_ids) & ids:
            return False
        if role == "name":
            names = load_names(self.history, self.level)
            return not (names.find(key[role], ids) or names.find_longer(key[role]) & ids)
        return other_ids <= self.level_ids

    def _match_area(self, key: Key, ids: Ids) -> Match:
        types = set(self.history.territories.loc[list(ids), "type_code"])
        if self.level == "regione" and types == {"provincia"}:
            reason = f"{self.wording.quote(key)} is a province, in a table of regions."
            return Match("set_aside", reason=reason, is_in_totals=False)
        return Match("total", ids, f"{self.wording.quote(key)} is a total.")

    def _match_no_territory(self, key: Key) -> Match:
        own = [key[role] for role in (*CODE_ROLES, "name") if key.get(role)]
        for text in own or key.values():
            if match := self._match_label(key, text):
                return match
        name = key.get("name", "")
        if name and self.level in ("comune", "provincia") and not self.is_list:
            level = "provincia" if is_titled_province(name) else "regione"
            if not read_number(name) and (ids := self.areas.find(level, name)):
                return self._match_area(key, ids)
        near = self.list_comuni_near(key)
        reason = self.wording.explain_unknown(key, " of that area" if name and near else "")
        return Match("rejected", reason=reason, allowed_ids=near)

    def _match_label(self, key: Key, text: str) -> Match | None:
        """Recognise the labels that publishers give to totals and to figures from abroad."""
        quoted, label = self.wording.quote(key), fold(re.sub(r"\(\w\)$", "", text))
        if _ABROAD.fullmatch(label):
            return Match("set_aside", reason=f"{quoted} is abroad.")
        if _GROUP_OF_REGIONS.fullmatch(label) and not self.find_area(key):
            reason = f"{quoted} is a group of regions."
            return Match("set_aside", reason=reason, is_in_totals=False)
        if _ITALY.fullmatch(label):
            if self.spec.covers:
                reason = f"{quoted} is more than the dataset covers."
                return Match("set_aside", reason=reason, is_in_totals=False)
            return self._match_area(key, NO_IDS)
        if total := _TOTAL.fullmatch(" ".join(split_words(text))):
            if not total["area"]:
                return self._match_area(key, self.find_area(key))
            if ids := self.areas.find_any(total["area"]):
                return self._match_area(key, ids)
        return None


def _compare_as(text: str) -> int | str:
    number = read_number(text)
    return (fold_strictly(text) or text) if number is None else number


@lru_cache(maxsize=4)
def load_matcher(history: History, spec: TerritorySpec, is_list: bool) -> Matcher:
    """Return a matcher that remembers its keys, which the periods of a file mostly share."""
    return Matcher(history, spec, is_list)
