"""Territories while they are being built, before they have ids."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from mapslake.territories.history import OPEN_END


class Span(NamedTuple):
    """A value that holds on the days `[start, end)`."""

    start: date
    end: date
    value: Any


Sighting = tuple[date, Any]
"""A value that a file gives on its date, without saying since when it holds."""


@dataclass(eq=False)
class Territory:
    type_code: str
    codes: list[Span]
    """It is in force while it has one."""
    scheme: str = "istat"
    names: list[Span] = field(default_factory=list)
    local_names: list[tuple[Span, str | None]] = field(default_factory=list)
    """The parts of bilingual names, each with its language."""
    aliases: list[str] = field(default_factory=list)
    identifiers: dict[str, list[Span]] = field(default_factory=dict)
    containers: list[Span] = field(default_factory=list)
    boundaries: dict[date, str] = field(default_factory=dict)
    """Hex EWKB."""
    end_reason: str | None = None

    @property
    def start(self) -> date:
        return self.codes[0].start

    @property
    def end(self) -> date:
        return self.codes[-1].end

    @property
    def lives(self) -> list[Span]:
        return join_spans(Span(start, end, None) for start, end, _ in self.codes)


class Relationship(NamedTuple):
    predecessor: Territory
    successor: Territory
    kind: str
    on_date: date


class CodeIndex:
    """The territories of one level, by their codes."""

    def __init__(self, territories: Iterable[Territory]) -> None:
        self.territories = list(territories)
        self._holders: dict[str, list[Span]] = defaultdict(list)
        for territory in self.territories:
            for start, end, code in territory.codes:
                self._holders[code].append(Span(start, end, territory))

    def map_in_force(self, on_date: date) -> dict[str, Territory]:
        return {
            code: territory
            for code, spans in self._holders.items()
            for start, end, territory in spans
            if start <= on_date < end
        }

    def find(self, code: str, on_date: date) -> Territory | None:
        """Return the code's territory on a date, or else the only one that ever had it."""
        spans = self._holders.get(code, [])
        if span := find_span(spans, on_date):
            return span.value
        return spans[0].value if len({span.value for span in spans}) == 1 else None


def find_span(spans: Iterable[Span], on_date: date) -> Span | None:
    return next((span for span in spans if span.start <= on_date < span.end), None)


def join_spans(spans: Iterable[Span]) -> list[Span]:
    """Join the spans of one value that touch or overlap, drop empty ones, and sort by start."""
    joined: list[Span] = []
    latest: dict[Any, int] = {}
    for span in sorted((s for s in spans if s.start < s.end), key=lambda s: s.start):
        at = latest.get(span.value)
        if at is not None and span.start <= joined[at].end:
            joined[at] = Span(joined[at].start, max(joined[at].end, span.end), span.value)
        else:
            latest[span.value] = len(joined)
            joined.append(span)
    return joined


def clip_spans(spans: Iterable[Span], limits: Sequence[Span]) -> list[Span]:
    return join_spans(
        Span(max(span.start, limit.start), min(span.end, limit.end), span.value)
        for span in spans
        for limit in limits
    )


def date_sightings(territory: Territory, sightings: Iterable[Sighting]) -> list[Span]:
    """Spread sightings over a territory's life.

    The first holds from its birth. A later one holds from the territory's change of code since
    the previous sighting, if there was one, or else from the day on which it was seen.
    """
    by_day = {day: value for day, value in sightings if value}
    starts, previous = [], None
    for day in sorted(by_day):
        if previous is None:
            starts.append((date.min, by_day[day]))
        elif by_day[day] != by_day[previous]:
            recodings = [code.start for code in territory.codes[1:] if previous < code.start <= day]
            starts.append((max(recodings, default=day), by_day[day]))
        previous = day
    ends = [*(start for start, _ in starts[1:]), OPEN_END]
    spans = (Span(start, end, value) for (start, value), end in zip(starts, ends, strict=False))
    return clip_spans(spans, territory.codes)
