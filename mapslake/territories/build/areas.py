"""Provinces, regions and the nation: they last as long as the comuni that they hold."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import pairwise

import pandas as pd

from mapslake.territories.build.draft import (
    CodeIndex,
    Sighting,
    Span,
    Territory,
    date_sightings,
    find_span,
    join_spans,
)
from mapslake.territories.build.sources import Source
from mapslake.territories.history import FIRST_DAY, OPEN_END

Sightings = dict[tuple[Territory, str], list[Sighting]]
"""By province and field."""

_FIELDS = ("region", "province_name", "region_name", "uts", "plate")


def build_provinces(comuni: list[Territory], recoded: dict[str, str]) -> CodeIndex:
    """Put each comune in the province that the first three digits of its code name."""
    held: dict[str, set[Span]] = defaultdict(set)
    for comune in comuni:
        for start, end, code in comune.codes:
            held[code[:3]].add(Span(start, end, code[:3]))
    by_code: dict[str, Territory] = {}
    for code in sorted(held, key=lambda code: (min(held[code]), code)):
        spans = join_spans(held[code])
        province = by_code.get(recoded.get(code, ""))
        if province is None or province.end != spans[0].start:
            province = Territory("provincia", [])
        province.codes += spans
        province.end_reason = None if province.end == OPEN_END else "abolition"
        by_code[code] = province
    for comune in comuni:
        comune.containers = join_spans(Span(a, b, by_code[code[:3]]) for a, b, code in comune.codes)
    return CodeIndex(dict.fromkeys(by_code.values()))


def build_regions(comuni: CodeIndex, provinces: CodeIndex, sources: list[Source]) -> CodeIndex:
    """Name the provinces, give them their other codes, and put them in their regions."""
    seen: Sightings = defaultdict(list)
    for source in sources:
        for day, code, field, value in _list_sightings(source):
            province = provinces.find(code, day)
            if province and value:
                seen[province, field].append((day, value))
    regions: dict[str, Territory] = {}
    region_names: dict[Territory, list[Sighting]] = defaultdict(list)
    for province in provinces.territories:
        for scheme, field in (("uts", "uts"), ("sigla", "plate")):
            province.identifiers[scheme] = date_sightings(province, seen[province, field])
        _name_area(
            province, seen[province, "province_name"], f"Provincia {province.codes[0].value}"
        )
        seen[province, "region"] = seen[province, "region"] or _inherit(province, comuni, seen)
        for start, end, code in date_sightings(province, seen[province, "region"]):
            region = regions.setdefault(code, Territory("regione", []))
            region.codes = join_spans([*region.codes, Span(start, end, code)])
            province.containers.append(Span(start, end, region))
        for day, name in seen[province, "region_name"]:
            if link := find_span(province.containers, day):
                region_names[link.value].append((day, name))
    for code, region in regions.items():
        _name_area(region, region_names[region], f"Regione {code}")
    return CodeIndex(regions.values())


def build_nation(regions: CodeIndex) -> Territory:
    always = Span(FIRST_DAY, OPEN_END, "IT")
    nation = Territory("nazione", [always], names=[always._replace(value="Italia")])
    nation.identifiers["nuts"] = [always]
    for region in regions.territories:
        region.containers = [life._replace(value=nation) for life in region.lives]
    return nation


def add_province_codes(source: Source) -> pd.DataFrame:
    """Return a table of comuni or of provinces, with the column `province` in either case."""
    table = source.table
    return table if "province" in table else table.assign(province=table["code"].str[:3])


def _list_sightings(source: Source) -> Iterator[tuple[date, str, str, str]]:
    """Yield date, province code, field and value."""
    if source.role == "events":
        for row in source.list_rows():
            day = date.fromisoformat(row.date)
            yield day, row.other_code[:3], "uts", row.other_uts
            yield day, row.other_code[:3], "plate", row.other_plate
    elif source.role in ("roster", "provinces", "list"):
        table = add_province_codes(source).drop_duplicates("province")
        for field in table.columns.intersection(_FIELDS):
            for code, value in zip(table["province"], table[field], strict=True):
                yield source.on_date, code, field, value


def _name_area(area: Territory, sightings: list[Sighting], unnamed: str) -> None:
    area.names = date_sightings(area, sightings or [(FIRST_DAY, unnamed)])


def _inherit(province: Territory, comuni: CodeIndex, seen: Sightings) -> list[Sighting]:
    """For a province that is in no list, take the region that most of its comuni came from."""
    origins = Counter(
        seen[before.value, "region"][-1][1]
        for comune in comuni.territories
        for before, after in pairwise(comune.containers)
        if after.value is province and seen[before.value, "region"]
    )
    return [(province.start, region) for region, _ in origins.most_common(1)]
