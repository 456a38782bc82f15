"""The nodes of the territories, and of the weights that reconciliation uses."""

from collections.abc import Sequence

from mapslake.catalog.lineage.datasets import (
    BOUNDARIES,
    IDENTIFIERS,
    POPULATION_WEIGHTS,
    RELATIONSHIPS,
    TERRITORIES,
    describe_files,
)
from mapslake.catalog.lineage.nodes import Column, Field, Node
from mapslake.registry.foundation import FoundationSpec
from mapslake.registry.spec import DatasetSpec

FOUNDATION = "foundation"
_COMUNI = ("roster", "events", "list", "provinces")
_SYSTEMS = ("sll2011", "sll2021")
# By table: its title, the roles of the files that go in, and the fields behind its columns.
_TABLES: dict[str, tuple[str, tuple[str, ...], dict[str, tuple[str, ...]]]] = {
    TERRITORIES: (
        "Territories through time",
        (*_COMUNI, *_SYSTEMS),
        {"label": ("name", "province_name", "region_name", "sll_name"), "valid_from": ("date",)},
    ),
    IDENTIFIERS: (
        "Codes of territories",
        (*_COMUNI, *_SYSTEMS, "cadastral", "electoral"),
        {"identifier": ("code", "other_code", "cadastral", "electoral", "uts", "plate", "sll")},
    ),
    "silver.territory_names": (
        "Names of territories",
        (*_COMUNI, *_SYSTEMS, "aliases"),
        {"name": ("name", "other_name", "italian_name", "province_name", "region_name")},
    ),
    "silver.territory_containments": (
        "Which territory is in which",
        (*_COMUNI, *_SYSTEMS),
        {"member_id": ("code",), "container_id": ("province", "region", "sll")},
    ),
    RELATIONSHIPS: (
        "Mergers and splits of comuni",
        ("events",),
        {"relationship_type": ("kind",), "event_date": ("date",)},
    ),
    BOUNDARIES: (
        "Boundaries of territories",
        ("comune_boundaries", "provincia_boundaries", "regione_boundaries"),
        {"territory_id": ("code", "province", "region")},
    ),
}


def describe_foundation(specs: Sequence[FoundationSpec]) -> list[Node]:
    """The tables have only the columns that come from a file's columns."""
    nodes: list[Node] = []
    for spec in specs:
        headers = [h for table in spec.tables.values() for h in table.headers.values()]
        nodes += describe_files(spec, FOUNDATION, headers)
    for name, (title, roles, fields_by_column) in _TABLES.items():
        tables = [(f"bronze.{s.id}", t) for s in specs for r, t in s.tables.items() if r in roles]
        columns = {
            column: Column(
                sources=tuple(
                    dict.fromkeys(
                        Field(node, headers[0])
                        for node, table in tables
                        for field, headers in table.headers.items()
                        if field in fields
                    )
                ),
                how="assembled",
            )
            for column, fields in fields_by_column.items()
        }
        files = tuple(node for node, _ in tables)
        used = tuple(spec for spec in specs if f"bronze.{spec.id}" in files)
        nodes.append(
            Node(
                name,
                FOUNDATION,
                "build",
                title,
                title,
                columns,
                also_reads=files,
                source_specs=used,
            )
        )
    return nodes


def describe_weights(specs: Sequence[DatasetSpec]) -> Node:
    sources = tuple(
        Field(f"silver.{spec.id}", name)
        for spec in specs
        for name, variable in spec.stored_variables.items()
        if variable.weight and variable.weight.of == "population"
    )
    title = "Population by which merged comuni are weighed"
    columns = {"popolazione": Column("bigint", "Residents", sources)}
    used = tuple(spec for spec in specs if f"silver.{spec.id}" in {s.node for s in sources})
    return Node(POPULATION_WEIGHTS, FOUNDATION, None, title, title, columns, source_specs=used)
