"""The cadastral and electoral codes of comuni."""

from collections import defaultdict
from datetime import date

from mapslake.territories.build.draft import (
    CodeIndex,
    Sighting,
    Territory,
    clip_spans,
    date_sightings,
)
from mapslake.territories.build.sources import Source
from mapslake.territories.history import FIRST_DAY


def add_cadastral_codes(comuni: CodeIndex, sources: list[Source]) -> None:
    """The archive dates a change of code; a comune's birth and end are the events' to date."""
    for comune, sightings in _collect(comuni, sources, "cadastral", r"[A-Z]\d{3}").items():
        comune.identifiers["catasto"] = date_sightings(comune, sightings)


def add_electoral_codes(comuni: CodeIndex, sources: list[Source]) -> None:
    """The code holds the province's, so it says nothing of the time before a change of province."""
    for comune, sightings in _collect(comuni, sources, "electoral", r"\d{10}").items():
        first_seen = min(sightings)[0]
        known = [code for code in comune.codes if code.end > first_seen] or comune.codes[-1:]
        comune.identifiers["elettorale"] = clip_spans(date_sightings(comune, sightings), known)


def _collect(
    comuni: CodeIndex, sources: list[Source], field: str, form: str
) -> dict[Territory, list[Sighting]]:
    seen: dict[Territory, list[Sighting]] = defaultdict(list)
    for source in sources:
        if field not in source.table:
            continue
        table = source.table[source.table[field].str.fullmatch(form)]
        if "last_date" in table:
            # Seen on its last day too, a code cannot be taken to have changed any earlier.
            table = table[table["last_date"] >= FIRST_DAY.isoformat()]
            days = [table["date"], table["last_date"].clip(upper=source.on_date.isoformat())]
            dates = [list(map(date.fromisoformat, column.tolist())) for column in days]
        else:
            dates = [[source.on_date] * len(table)]
        rows = zip(table["code"].tolist(), table[field].tolist(), *dates, strict=True)
        for code, value, *row_dates in rows:
            if comune := comuni.find(code, row_dates[-1]):
                seen[comune] += [(day, value) for day in row_dates]
    return seen
