"""Replays ISTAT's variation events on the first roster, one day at a time."""

from collections import defaultdict
from datetime import date
from typing import Any

from mapslake.territories.build.draft import Relationship, Span, Territory, join_spans
from mapslake.territories.build.sources import Source
from mapslake.territories.history import FIRST_DAY, OPEN_END

_KINDS = ("ES", "CS", "AQES", "CECS", "AP", "RN", "CD", "CE", "AQ")
# These come in pairs: one row from the side of each comune.
_TWINS = {"ES": ("CS", "AQES"), "CS": ("ES", "CECS"), "AQES": ("ES",), "CECS": ("CS",)}


class Replay:
    """After `run`: every comune that ever was, and how land passed between them."""

    def __init__(self, roster: Source, events: Source) -> None:
        self.events = events
        self.comuni: list[Territory] = []
        self.relationships: list[Relationship] = []
        self.recoded_provinces: dict[str, str] = {}
        """The former code of each province that only changed its number."""
        self._in_force: dict[str, Territory] = {}
        self._ended: dict[tuple[str, str], Territory] = {}
        for row in roster.list_rows():
            if row.code in self._in_force:
                raise roster.refuse(f"{row.code} appears twice. {roster.next_step}", row.Index)
            self._begin(row.code, row.name, FIRST_DAY)

    def run(self) -> "Replay":
        table = self.events.table
        kinds = table["kind"].str.replace(r"\s*-.*", "", regex=True).str.upper()
        table = table.assign(kind=kinds).drop_duplicates(["kind", "date", "code", "other_code"])
        days: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
        for row in table.sort_values(["code", "other_code"]).astype(object).itertuples():
            if row.kind not in _KINDS:
                raise self._refuse(row, f"its type is none of {', '.join(_KINDS)}")
            days[row.date][row.kind].append(row)
        for day in sorted(days):
            if day > FIRST_DAY.isoformat():
                self._apply_day(date.fromisoformat(day), days[day])
        for comune in self.comuni:
            comune.names = join_spans(comune.names)
        return self

    def _apply_day(self, day: date, rows: dict[str, list[Any]]) -> None:
        self._check_twins(rows)
        before = dict(self._in_force)
        for row in rows["ES"]:
            self._end(row, day)
        self._recode([*rows["AP"], *rows["RN"]], day)
        for row in rows["CS"]:
            if row.code in before:
                raise self._refuse(row, f"the code {row.code} is already in force")
            if row.code not in self._in_force:
                self._begin(row.code, row.name, day)
        # The other rows of a day may name a comune by its code before or after it.
        known = before | self._in_force
        for row in rows["CD"]:
            comune = self._find(known, row, row.code)
            _respell(comune, row.name)
            former = comune.names[-1]
            comune.names[-1:] = [former._replace(end=day), Span(day, former.end, row.other_name)]
        founded = {row.code for row in rows["CS"]}
        for row in rows["ES"]:
            successor = self._find(known, row, row.other_code)
            if successor.end == day:
                raise self._refuse(row, f"its successor {row.other_code} ends on the same day")
            kind = "merger" if row.other_code in founded else "incorporation"
            before[row.code].end_reason = kind
            self.relationships.append(Relationship(before[row.code], successor, kind, day))
        ended = {(row.code, row.other_code) for row in rows["ES"]}
        for row in rows["CS"]:
            if (row.other_code, row.code) not in ended:
                donor = self._find(known, row, row.other_code)
                self.relationships.append(Relationship(donor, known[row.code], "split", day))
        for row in rows["CE"]:
            giver, taker = (self._find(known, row, code) for code in (row.code, row.other_code))
            self.relationships.append(Relationship(giver, taker, "transfer", day))

    def _check_twins(self, rows: dict[str, list[Any]]) -> None:
        """Refuse half an event, which would pass a merger off as a split, or hide one."""
        for kind, others in _TWINS.items():
            pairs = {(row.other_code, row.code) for other in others for row in rows[other]}
            for row in rows[kind]:
                if (row.code, row.other_code) not in pairs:
                    twin = f"{' or '.join(others)} row for {row.other_code}"
                    raise self._refuse(row, f"that day has no matching {twin}")

    def _begin(self, code: str, name: str, day: date) -> None:
        # A comune that is set up again with its code and name is the same comune.
        comune = self._ended.pop((code, name), None)
        if comune is None:
            comune = Territory("comune", [])
            self.comuni.append(comune)
        comune.end_reason = None
        comune.codes.append(Span(day, OPEN_END, code))
        comune.names.append(Span(day, OPEN_END, name))
        self._in_force[code] = comune

    def _end(self, row: Any, day: date) -> None:
        comune = self._find(self._in_force, row, row.code)
        del self._in_force[row.code]
        _respell(comune, row.name)
        comune.codes[-1] = comune.codes[-1]._replace(end=day)
        comune.names[-1] = comune.names[-1]._replace(end=day)
        self._ended[row.code, row.name] = comune

    def _recode(self, rows: list[Any], day: date) -> None:
        """Free all the old codes first: one may be another comune's new code."""
        moving = []
        for row in rows:
            moving.append(self._find(self._in_force, row, row.code))
            del self._in_force[row.code]
        for row, comune in zip(rows, moving, strict=True):
            if row.other_code in self._in_force:
                raise self._refuse(row, f"the code {row.other_code} is already in force")
            ended = comune.codes[-1]._replace(end=day)
            comune.codes[-1:] = [ended, Span(day, OPEN_END, row.other_code)]
            self._in_force[row.other_code] = comune
            if row.kind == "RN" and row.code[:3] != row.other_code[:3]:
                self.recoded_provinces[row.other_code[:3]] = row.code[:3]

    def _find(self, comuni: dict[str, Territory], row: Any, code: str) -> Territory:
        if code not in comuni:
            raise self._refuse(row, f"no comune has the code {code} on that day")
        return comuni[code]

    def _refuse(self, row: Any, problem: str) -> Exception:
        event = f"the event {row.kind} of {row.name} ({row.code}) on {row.date}"
        message = f"{event} cannot be applied: {problem}. {self.events.next_step}"
        return self.events.refuse(message, row.Index)


def _respell(comune: Territory, name: str) -> None:
    """Prefer an event's spelling: the first roster writes accents as apostrophes."""
    if name:
        comune.aliases.append(comune.names[-1].value)
        comune.names[-1] = comune.names[-1]._replace(value=name)
