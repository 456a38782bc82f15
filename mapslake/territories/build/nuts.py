"""NUTS codes of provinces and regions, in each version that the files have."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

from mapslake.territories.build.areas import add_province_codes
from mapslake.territories.build.draft import CodeIndex, Span, Territory, clip_spans, find_span
from mapslake.territories.build.sources import Source
from mapslake.territories.history import OPEN_END

_FORMS = {"region": r"IT\w\w", "province": r"IT\w\w\w"}


def add_nuts(provinces: CodeIndex, regions: CodeIndex, sources: list[Source]) -> None:
    """A version holds from 1 January of its year until the next one; the first, from the start."""
    years = sorted({year for source in sources for year in source.spec.tables[source.role].nuts})
    starts = [date.min, *(date(year, 1, 1) for year in years[1:]), OPEN_END]
    found: dict[Territory, list[Span]] = defaultdict(list)
    for source in sources:
        for year in source.spec.tables[source.role].nuts:
            version = Span(*starts[years.index(year) :][:2], year)
            by_region = list(_match(source, version, "region", "region", regions))
            # Trento and Bolzano are each a NUTS 2 unit, and their region is none.
            taken = {span.value for _, span in by_region}
            by_province = [
                (province, span)
                for level in _FORMS
                for province, span in _match(source, version, level, "province", provinces)
                if span.value not in taken
            ]
            for area, span in (*by_region, *by_province):
                found[area].append(span)
    for area, spans in found.items():
        area.identifiers["nuts"] = clip_spans(spans, area.codes)


def _match(
    source: Source, version: Span, level: str, key: str, areas: CodeIndex
) -> Iterator[tuple[Territory, Span]]:
    """Yield an area's code for as long as the two mean the same land."""
    table, column = add_province_codes(source), f"nuts_{level}_{version.value}"
    if column not in table:
        return
    pairs = table.loc[table[column].str.fullmatch(_FORMS[level]), [key, column]].drop_duplicates()
    in_force = areas.map_in_force(source.on_date)
    pairs = pairs[pairs[key].isin(list(in_force))]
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
