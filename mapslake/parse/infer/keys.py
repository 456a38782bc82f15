"""Finds the columns that name a table's territories, by trying each through the resolver."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, get_args

import pandas as pd

from mapslake.parse.infer.headers import CODE, LATITUDE, LONGITUDE, is_identifier, mentions
from mapslake.parse.infer.rules import is_count
from mapslake.parse.readers import Table
from mapslake.registry.territory import Level, TerritorySpec
from mapslake.territories.history import History
from mapslake.territories.resolve.match import Ids
from mapslake.territories.resolve.matcher import Matcher
from mapslake.territories.spelling import read_number

LEVELS: tuple[Level, ...] = get_args(Level)
_SAMPLE_SIZE = 120
_ROLES = ("istat", "cadastral", "nuts", "electoral", "name")
_HINTS = {
    "comune": r"comun[ei]|com|procom|codcom\w*|municipality|lau|city",
    "provincia": r"provinc\w*|prov?|pr|codprov\w*|sigla|uts|nuts ?3",
    "regione": r"region[ei]?|reg|codreg\w*|nuts ?2",
    "sll2011": r"sll\w*|sl|sistema locale",
    "sll2021": r"sll\w*|sl|sistema locale",
}
_PLACE = rf"{CODE}|id|territorio|ref area|itter\d*|geo"
_OTHER_PLACE = r"capoluogo|polo|sede|associat[oa]|destinazione|nascita|capofila"


@dataclass(frozen=True)
class Candidate:
    level: Level
    role: str
    column: str
    share: float
    """Of its distinct cells, leaving out totals, those that name a territory."""
    count: float
    """About how many territories it names."""
    is_hinted: bool


@dataclass(frozen=True)
class Keys:
    territory: dict[str, Any]
    """The `territory` keys of a spec."""
    columns: list[str]
    """Every column that names places, used or not."""
    count: float
    """About how many territories the table has."""
    twins: Sequence[str] = ()
    """The columns that name the row's own territory, used or not."""
    rivals: Sequence[str] = ()
    """Columns of codes of the same level that name other territories."""


def find_keys(history: History, table: Table, stated: str | None = None) -> Keys | None:
    """Return how a table names its territories, by code rather than by name, or None.

    `stated` is a column that the user says names comuni.
    """
    return _Search(history, table.cells, stated).run(has_geometry=table.geometry is not None)


class _Search:
    def __init__(self, history: History, cells: pd.DataFrame, stated: str | None) -> None:
        self.stated = stated
        self.cells, self.sample = cells, _thin(cells)
        roles: dict[str, Any] = dict.fromkeys(_ROLES, ("",))
        specs = {level: TerritorySpec.model_construct(level=level, **roles) for level in LEVELS}
        self.matchers = {level: Matcher(history, spec, False) for level, spec in specs.items()}

    def run(self, has_geometry: bool) -> Keys | None:
        found = [c for column in self.cells for c in self._try_column(column)]
        found = [c for c in found if c.column == self.stated or self._is_credible(c, found)]
        own = [c for c in found if not mentions(c.column, _OTHER_PLACE)] or found
        columns = [c.column for c in found]
        point = self._find_point() or ("geometry" if has_geometry else None)
        leading = [c for c in found if c.column == self.stated] if self.stated else own
        if not leading:
            return Keys({"level": "comune", "point": point}, [], 1) if point else None
        most = max(c.count for c in leading)
        fullest = [c for c in leading if c.count >= 0.9 * most]
        first = min(fullest, key=lambda c: (LEVELS.index(c.level), *_rank(c)))
        peers = [c for c in found if c.level == first.level]
        twins = [c.column for c in peers if c == first or self._agree(first, c)]
        rivals = [c.column for c in peers if c.column not in twins and c.role != "name"]
        territory: dict[str, Any] = {"level": first.level, first.role: first.column}
        for other in sorted(own, key=_rank):
            is_useful = other.role in ("cadastral", "name") and other.role not in territory
            if is_useful and other.column in twins:
                territory[other.role] = other.column
        if first.level == "comune" and "name" in territory:
            areas = [c for c in own if c.level in ("provincia", "regione") and c.share > 0.8]
            if areas:
                area = min(areas, key=lambda c: (LEVELS.index(c.level), c.role != "name", -c.share))
                territory["province" if area.level == "provincia" else "region"] = area.column
        if first.role == "name" or first.level != "comune":
            territory = self._try_pair(own, territory) or territory
        if point and first.role == "name" and first.level == "comune":
            territory["point"] = point
        return Keys(territory, columns, first.count, twins, rivals)

    def _try_column(self, column: str) -> list[Candidate]:
        """Return the column's best reading, if it has one."""
        distinct = self.cells[column].drop_duplicates()
        distinct = distinct[distinct != ""]
        texts = _thin(distinct).tolist()
        readings = []
        for level, role in _list_readings(column, texts):
            matcher = self.matchers[level]
            if role != "name":  # Explaining why a figure is no code would take most of the time.
                known = sum(bool(matcher.find_code(role, {role: text})) for text in texts)
                if known < len(texts) / 4:
                    continue
            outcomes = [matcher.match({role: text}).outcome for text in texts]
            loaded, rejected = outcomes.count("loaded"), outcomes.count("rejected")
            if loaded and loaded >= max(rejected, len(texts) / 4):
                count = loaded / len(texts) * len(distinct)
                is_stated = (column, level) == (self.stated, "comune")
                is_hinted = is_stated or mentions(column, _HINTS[level])
                share = loaded / (loaded + rejected)
                readings.append(Candidate(level, role, column, share, count, is_hinted))
        # Most provinces are named after a comune, so the header decides before the cells.
        return sorted(readings, key=lambda c: (not c.is_hinted, -c.share, -c.count))[:1]

    def _is_credible(self, candidate: Candidate, found: list[Candidate]) -> bool:
        """Years, row numbers and small figures resolve too: a number needs a second sign."""
        texts = self.sample[candidate.column]
        if candidate.role == "name" or not any(map(read_number, texts)):
            is_flag = candidate.count < 5 and texts.str.len().max() <= 2  # SI and NO are plates.
            return candidate.is_hinted or (candidate.share > 0.6 and not is_flag)
        names = [c for c in found if c.role == "name" and c.level == candidate.level]
        if any(self._agree(candidate, name) for name in names):
            return True
        header = candidate.column
        is_figure = is_count(header) and not is_identifier(header)
        if candidate.level != "comune":
            is_code = mentions(header, rf"{_PLACE}|^({_HINTS[candidate.level]})$")
            return is_code and not is_figure and (candidate.is_hinted or not found[1:])
        if mentions(header, rf"{_PLACE}|^({_HINTS['comune']})$") and not is_figure:
            # Postcodes and serial numbers pass for comuni, but not for those that are named.
            is_likely = mentions(header, CODE) or candidate.share > 0.8
            is_sure = candidate.is_hinted or mentions(header, "istat")
            return is_sure or (is_likely and not any(name.is_hinted for name in names))
        if any(name.is_hinted for name in names):
            return False
        is_years = texts.str.fullmatch(r"(19|20)\d\d|").all()
        is_padded = texts.str.fullmatch(r"0\d{5}").any()
        return candidate.share > 0.9 and (is_padded or (candidate.count > 30 and not is_years))

    def _agree(self, one: Candidate, other: Candidate) -> bool:
        return _mostly_agree(self._find_ids(one), self._find_ids(other))

    def _find_ids(self, candidate: Candidate) -> list[Ids]:
        match = self.matchers[candidate.level].match
        return [match({candidate.role: text}).ids for text in self.sample[candidate.column]]

    def _try_pair(self, found: list[Candidate], territory: dict[str, Any]) -> dict[str, Any] | None:
        """Look for a province's code beside the comune's number within it."""
        matcher = self.matchers["comune"]
        numbers = [c for c in self.cells if mentions(c, _HINTS["comune"]) and mentions(c, CODE)]
        provinces = [c.column for c in found if (c.level, c.role) == ("provincia", "istat")]
        named = territory if territory["level"] == "comune" else {}
        for province, number in ((p, n) for p in provinces for n in numbers):
            pairs = self.sample[[province, number]].to_numpy().tolist()
            ids = [matcher.find_code("istat", {"istat_province": p, "istat": n}) for p, n in pairs]
            others = [matcher.find_name(n) for n in self.sample[named["name"]]] if named else ids
            if sum(map(bool, ids)) > 0.9 * len(ids) and _mostly_agree(ids, others):
                return {"level": "comune", "istat_province": province, "istat": number} | named
        return None

    def _find_point(self) -> dict[str, str] | None:
        point = {
            role: next((column for column in self.cells if mentions(column, words)), "")
            for role, words in (("longitude", LONGITUDE), ("latitude", LATITUDE))
        }
        return point if all(point.values()) else None


def _list_readings(column: str, texts: list[str]) -> Iterator[tuple[Level, str]]:
    numbers = [number for number in map(read_number, texts) if number]
    is_nuts = any(text.startswith("IT") for text in texts)
    has_words = len(numbers) <= len(texts) / 2 and any(text[0].isalpha() for text in texts)
    for level in LEVELS:
        if level.startswith("sll") and not mentions(column, _HINTS[level]):
            continue
        if len(numbers) > len(texts) / 4:
            yield level, "istat"
        elif is_nuts and level != "comune":
            yield level, "nuts"
        if has_words:
            yield level, "name"
    if has_words:
        yield "comune", "cadastral"
    if numbers and mentions(column, r"elettorale|electoral"):
        yield "comune", "electoral"


def _rank(candidate: Candidate) -> tuple[int, float, bool]:
    return _ROLES.index(candidate.role), -round(candidate.share, 1), not candidate.is_hinted


def _mostly_agree(ones: list[Ids], others: list[Ids]) -> bool:
    same = [bool(a & b) for a, b in zip(ones, others, strict=True) if a and b]
    return sum(same) > 0.6 * len(same)


def _thin(rows: Any) -> Any:
    """Keep rows from all over a series or frame."""
    return rows.iloc[:: max(1, len(rows) // _SAMPLE_SIZE)]
