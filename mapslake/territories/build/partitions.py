"""Tables that name every territory of a level once: lists, labour systems and maps."""

from mapslake.territories.build.draft import CodeIndex, Span, Territory, clip_spans, find_span
from mapslake.territories.build.sources import DisagreementError, Source
from mapslake.territories.history import OPEN_END

_SHOWN = 5


def match_rows(source: Source, field: str, level: CodeIndex) -> list[Territory]:
    """Return each row's territory, if the rows are exactly those in force on the table's date."""
    in_force, codes = level.map_in_force(source.on_date), source.table[field]
    differences = {
        "in the file only": set(codes.tolist()) - set(in_force),
        "missing from the file": set(in_force) - set(codes.tolist()),
        "repeated": set(codes[codes.duplicated()]),
    }
    if found := [f"{len(c)} {what} ({_show(c)})" for what, c in differences.items() if c]:
        raise DisagreementError(
            source,
            f"{source.spec.id}: {source.name}: "
            f"its codes are not those that the events give for {source.on_date}: "
            f"{'; '.join(found)}. If the file is newer than the events, get ISTAT's latest "
            f"variations. If its date is wrong, put the right one in its name. {source.next_step}",
        )
    return [in_force[code] for code in codes.tolist()]


def check_regions(source: Source, comuni: CodeIndex) -> None:
    """Refuse a list that puts a comune in another region than its province's."""
    rows = zip(source.table.index, source.table["region"].tolist(), strict=True)
    for comune, (row_number, region) in zip(match_rows(source, "code", comuni), rows, strict=True):
        province = find_span(comune.containers, source.on_date)
        link = province and find_span(province.value.containers, source.on_date)
        if link and link.value.codes[0].value != region:
            problem = f"the region is {region}, but its province is in {link.value.codes[0].value}."
            raise source.refuse(f"{problem} {source.next_step}", row_number)


def build_labour_systems(source: Source, comuni: CodeIndex) -> list[Territory]:
    systems: dict[str, Territory] = {}
    for comune, row in zip(match_rows(source, "code", comuni), source.list_rows(), strict=True):
        span = Span(source.on_date, OPEN_END, row.sll)
        if row.sll not in systems:
            names = [span._replace(value=row.sll_name)]
            systems[row.sll] = Territory("sll", [span], scheme=source.role, names=names)
        comune.containers += clip_spans([span._replace(value=systems[row.sll])], comune.codes)[:1]
    return list(systems.values())


def add_boundaries(source: Source, field: str, level: CodeIndex) -> None:
    import shapely

    territories = match_rows(source, field, level)
    shapes = source.table["geometry"].to_numpy().copy()
    is_invalid = ~shapely.is_valid(shapes)
    shapes[is_invalid] = shapely.make_valid(
        shapes[is_invalid], method="structure", keep_collapsed=False
    )
    parts, owners = shapely.get_parts(shapes, return_index=True)
    is_area = (shapely.get_type_id(parts) == shapely.GeometryType.POLYGON) & ~shapely.is_empty(
        parts
    )
    if without := set(range(len(shapes))) - set(owners[is_area].tolist()):
        row_number = source.table.index[min(without)]
        raise source.refuse(f"its shape is not an area. {source.next_step}", row_number)
    shapes = shapely.set_srid(shapely.multipolygons(parts[is_area], indices=owners[is_area]), 4326)
    encoded = shapely.to_wkb(shapes, output_dimension=2, include_srid=True)
    for territory, shape in zip(territories, encoded, strict=True):
        territory.boundaries[source.on_date] = shape.hex()


def _show(codes: set[str]) -> str:
    return ", ".join([*sorted(codes)[:_SHOWN], *(["..."] if len(codes) > _SHOWN else [])])
