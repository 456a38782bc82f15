"""NUTS codes of provinces and regions, in each version that the files have."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from mapslake.territories.build.areas import add_province_codes
from mapslake.territories.build.draft import CodeIndex, Span, Territory, clip_spans, find_span
from mapslake.territories.build.sources import Source
from mapslake.territories.history import OPEN_END

_LENGTHS = {2: 4, 3: 5}
"""By NUTS level, the length of its codes."""
_STRAY_SHARE = 0.1
"""A few comuni that change province keep their old NUTS code until the next version."""


def add_nuts(provinces: CodeIndex, regions: CodeIndex, sources: list[Source]) -> None:
    """A version holds from 1 January of its year until the next one; the first, from the start."""
    years = sorted({year for source in sources for year in source.spec.tables[source.role].nuts})
    starts = [date.min, *(date(year, 1, 1) for year in years[1:]), OPEN_END]
    found: dict[Territory, list[Span]] = defaultdict(list)
    for source in sources:
        for year in source.spec.tables[source.role].nuts:
            at = years.index(year)
            version = Span(starts[at], starts[at + 1], year)
            matches = list(_match(source, version, 2, "region", regions))
            taken = {span.value for _, span in matches}
            # Trento and Bolzano are each a NUTS 2 unit, and their region is none.
            matches += [
                (province, span)
                for level in _LENGTHS
                for province, span in _match(source, version, level, "province", provinces)
                if span.value not in taken
            ]
            for area, span in matches:
                found[area].append(span)
    for area, spans in found.items():
        area.identifiers["nuts"] = clip_spans(spans, area.codes)


def _match(
    source: Source, version: Span, level: int, key: str, areas: CodeIndex
) -> Iterator[tuple[Territory, Span]]:
    """Yield an area's code for as long as the two mean the same land."""
    table, column = add_province_codes(source), f"nuts_{version.value}"
    if column not in table:
        return
    in_force = areas.map_in_force(source.on_date)
    table = table[table[column].str.fullmatch(r"IT\w{3}") & table[key].isin(list(in_force))]
    shares = table[column].str[: _LENGTHS[level]].groupby(table[key]).value_counts(normalize=True)
    pairs = shares[shares > _STRAY_SHARE].index.to_frame(index=False)
    sharers: dict[str, list[Territory]] = defaultdict(list)
    for code, nuts in pairs.itertuples(index=False):
        sharers[nuts].append(in_force[code])
    for code, nuts in pairs.drop_duplicates(key, keep=False).itertuples(index=False):
        area = in_force[code]
        # A unit stops being one province when another is carved from it, or its code changes.
        ends = [other.start for other in sharers[nuts] if other is not area]
        ends.append((find_span(area.codes, source.on_date) or area.codes[-1]).end)
        if min(ends) > date(version.value, 1, 1):
            yield area, Span(version.start, min(version.end, *ends), nuts)
