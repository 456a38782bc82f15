"""Official names as ISTAT's lists spell them, their bilingual parts, and aliases."""

from collections import defaultdict
from collections.abc import Iterable

from mapslake.territories.build.draft import CodeIndex, Span, Territory, find_span, join_spans
from mapslake.territories.build.sources import Source
from mapslake.territories.history import FIRST_DAY

Parts = dict[str, tuple[str, str]]
"""The Italian and the other part of each bilingual name."""


def spell_comuni(comuni: CodeIndex, lists: list[Source]) -> None:
    """Apply the names of the lists, oldest first.

    The first list that has a name sets its spelling. A later list that differs shows a renaming
    with no event yet, which is dated by that list.
    """
    listed: set[tuple[Territory, object]] = set()
    for source in lists:
        day, in_force = source.on_date, comuni.map_in_force(source.on_date)
        for code, name in zip(*(source.table[f].tolist() for f in ("code", "name")), strict=True):
            comune = in_force[code]
            span = find_span(comune.names, day) or comune.names[-1]
            start = span.start
            if name and name != span.value:
                comune.aliases.append(span.value)
                start = day if (comune, span.start) in listed else span.start
                at = comune.names.index(span)
                comune.names[at : at + 1] = [span._replace(end=start), Span(start, span.end, name)]
                comune.names = join_spans(comune.names)
            listed.add((comune, start))


def add_aliases(comuni: CodeIndex, sources: list[Source]) -> None:
    for source in sources:
        if source.role not in ("aliases", "cadastral", "electoral"):
            continue
        table = source.table
        if "last_date" in table:  # Earlier codes may have meant other comuni.
            table = table[table["last_date"] >= FIRST_DAY.isoformat()]
        for field in table.columns.intersection(["name", "other_name"]):
            named = table[table[field] != ""]
            for code, name in zip(named["code"].tolist(), named[field].tolist(), strict=True):
                if comune := comuni.find(code, source.on_date):
                    comune.aliases.append(name)


def split_names(territories: Iterable[Territory], sources: list[Source]) -> None:
    """Add the parts of bilingual names, and keep only the aliases that say something new."""
    parts: Parts = {}
    for source in sources:
        if source.role == "list":
            bilingual = source.table[source.table["other_name"] != ""]
            parts |= {
                row.name: (row.italian_name, row.other_name) for row in bilingual.itertuples()
            }
    by_province = {code: tongue for s in sources for code, tongue in s.spec.languages.items()}
    languages: dict[Territory, str | None] = defaultdict(lambda: None)
    territories = list(territories)
    for province in territories:
        if province.type_code == "provincia" and province.codes[-1].value in by_province:
            for area in (province, *(link.value for link in province.containers)):
                languages[area] = languages[area] or by_province[province.codes[-1].value]
    for territory in territories:
        for span in territory.names:
            # A hyphen may be part of one name (Corigliano-Rossano): only a list can tell.
            italian, other = parts.get(span.value) or span.value.partition("/")[::2]
            if italian and other:
                area = (
                    territory.containers[0].value if territory.type_code == "comune" else territory
                )
                territory.local_names += [
                    (span._replace(value=italian.strip()), "it"),
                    (span._replace(value=other.strip()), languages[area]),
                ]
        spans = (*territory.names, *(span for span, _ in territory.local_names))
        known = {span.value.casefold() for span in spans}
        distinct = {alias.casefold(): alias for alias in reversed(territory.aliases) if alias}
        territory.aliases = sorted(alias for key, alias in distinct.items() if key not in known)
