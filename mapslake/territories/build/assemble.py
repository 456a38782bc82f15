"""From the foundation's tables to every territory that ever was."""

from dataclasses import dataclass

from mapslake.territories.build import areas, identifiers, naming, partitions
from mapslake.territories.build.comuni import Replay
from mapslake.territories.build.draft import CodeIndex, Relationship, Territory, join_spans
from mapslake.territories.build.nuts import add_nuts
from mapslake.territories.build.sources import Source


@dataclass
class Foundation:
    territories: list[Territory]
    relationships: list[Relationship]


def assemble_territories(sources: list[Source]) -> Foundation:
    """Raise a `SourceError` for a table that is unsound or disagrees with the events."""
    sources = sorted(sources, key=lambda source: (source.on_date, source.spec.id))

    def select(*roles: str) -> list[Source]:
        return [source for source in sources if source.role in roles]

    # Each edition of the events goes back to the start, so the one that reaches furthest is whole.
    events = max(select("events"), key=lambda s: (s.table["date"].max(), len(s.table)))
    sources = [source for source in sources if source.role != "events" or source is events]
    replay = Replay(select("roster")[-1], events).run()
    comuni = CodeIndex(replay.comuni)
    provinces = areas.build_provinces(replay.comuni, replay.recoded_provinces)
    regions = areas.build_regions(comuni, provinces, sources)
    for source in reversed(select("list")):
        partitions.check_regions(source, comuni)
    territories = [areas.build_nation(regions), *regions.territories, *provinces.territories]
    territories += replay.comuni

    add_nuts(provinces, regions, sources)
    identifiers.add_cadastral_codes(comuni, sources)
    identifiers.add_electoral_codes(comuni, sources)
    naming.spell_comuni(comuni, select("list"))
    naming.add_aliases(comuni, sources)
    _apply_additions(sources, {"comune": comuni, "provincia": provinces, "regione": regions})
    for edition in ("sll2011", "sll2021"):
        for source in select(edition)[-1:]:
            territories += partitions.build_labour_systems(source, comuni)
    naming.split_names(territories, sources)
    for role, field, level in (
        ("comune_boundaries", "code", comuni),
        ("provincia_boundaries", "province", provinces),
        ("regione_boundaries", "region", regions),
    ):
        for source in select(role):
            partitions.add_boundaries(source, field, level)
    return Foundation(territories, replay.relationships)


def _apply_additions(sources: list[Source], levels: dict[str, CodeIndex]) -> None:
    for source in sources:
        for addition in source.spec.additions:
            if territory := levels[addition.level].find(addition.code, source.on_date):
                territory.aliases += addition.aliases
                spans = territory.identifiers.get("nuts", []) + [
                    life._replace(value=code) for code in addition.nuts for life in territory.lives
                ]
                territory.identifiers["nuts"] = join_spans(spans)
