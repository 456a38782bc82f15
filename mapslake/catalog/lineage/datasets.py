"""The nodes of a dataset of figures, from its spec alone."""

from collections import defaultdict
from collections.abc import Iterable

from mapslake.catalog.lineage.nodes import Column, Field, Node, copy_columns
from mapslake.gold.table import list_columns
from mapslake.registry.addresses import redact
from mapslake.registry.spec import BaseSpec, DatasetSpec, FileSpec
from mapslake.registry.variables import VariableSpec
from mapslake.statuses import STATUS_NAMES, status_column

TERRITORIES = "silver.territories"
IDENTIFIERS = "silver.territory_identifiers"
RELATIONSHIPS = "silver.territory_relationships"
POPULATION_WEIGHTS = "gold.population_weights"
BOUNDARIES = "silver.territory_boundaries"
_WEIGHTS = {"mean": POPULATION_WEIGHTS, "last": POPULATION_WEIGHTS, "mean_area": BOUNDARIES}

Headers = tuple[str, ...]


def describe_dataset(spec: DatasetSpec, has_short_periods: bool = False) -> list[Node]:
    entries = spec.files or [spec.find_entry(None, "", None)]
    sought = [pair for entry in entries for pair in list_headers(spec, entry)]
    source, bronze = describe_files(spec, spec.id, [headers for _, headers in sought])
    sources: dict[str, dict[Field, None]] = defaultdict(dict)
    for column, headers in sought:
        sources[column][Field(bronze.name, headers[0])] = None
    types = list_columns(spec, has_short_periods)
    silver = _describe_silver(spec, {name: tuple(fields) for name, fields in sources.items()})
    gold = _describe_gold(spec, silver, types)
    published = [] if spec.publish == "never" or gold.is_personal else [describe_package(gold)]
    return [source, bronze, silver, gold, *published]


def list_headers(spec: DatasetSpec, entry: FileSpec) -> list[tuple[str, Headers]]:
    """Pair silver's columns with the headers that are read for them in one entry's files.

    The files' other columns, which may name people, are in no node.
    """
    own = spec.apply_entry(entry)
    pairs = [("territory_id", headers) for headers in own.territory.key_columns.values()]
    pairs += [("period", own.period.column)] if own.period.column else []
    for name, dimension in own.dimensions.items():
        if dimension.value is None and not own.is_spread(name):
            pairs.append((name, dimension.column or (name,)))
    for name, variable in own.variables.items():
        pairs += [] if variable.counts_rows else [(name, variable.column or (name,))]
        pairs += [(name, (header,)) for header in variable.where]
    return pairs


def describe_files(spec: BaseSpec, job: str, headers: Iterable[Headers]) -> tuple[Node, Node]:
    """Return the source and its archive. A column is named by the first of its headers."""
    columns = {
        first: Column(description=f"In other editions: {'; '.join(others)}" if others else None)
        for first, *others in headers
    }
    addresses = tuple(dict.fromkeys(redact(e.address) for e in spec.files if e.address))
    publisher = spec.publisher or spec.source
    source = Node(
        f"source.{spec.id}",
        job,
        None,
        f"{spec.title}, at {publisher}",
        "\n\n".join(addresses) or "Delivered by hand.",
        columns,
        addresses=addresses,
        spec=spec,
    )
    bronze = Node(
        f"bronze.{spec.id}",
        job,
        "download",
        f"{spec.title}, as archived",
        "Every edition of the publisher's files, unchanged.",
        copy_columns(source),
        also_reads=(source.name,),
        spec=spec,
    )
    return source, bronze


def describe_package(gold: Node) -> Node:
    return Node(
        f"ckan.{gold.short_name}",
        gold.job,
        "publish",
        f"{gold.title}, in CKAN",
        "The release that a steward approved.",
        copy_columns(gold),
        spec=gold.spec,
        source_specs=gold.source_specs,
    )


def _describe_silver(spec: DatasetSpec, sources: dict[str, tuple[Field, ...]]) -> Node:
    places = sources.get("territory_id", ())
    columns = {
        "territory_id": Column("integer", "The territory that the row names", places, "resolved"),
        "period": Column("text", "What the figure describes", sources.get("period", ()), "parsed"),
    }
    for name, dimension in spec.dimensions.items():
        spread_over = [v for v in spec.stored_variables if spec.is_spread(name)]
        fields = [field for owner in (name, *spread_over) for field in sources.get(owner, ())]
        columns[name] = Column("text", dimension.label, tuple(dict.fromkeys(fields)), "parsed")
    types = list_columns(spec, has_short_periods=False)
    for name, variable in spec.stored_variables.items():
        aggregate = spec.find_aggregate(name)
        how = f"{aggregate} of the territory's rows" if aggregate else f"read as {variable.type}"
        fields = [*sources.get(name, ()), *(places if variable.counts_rows else ())]
        columns[name] = Column(types[name], _label(variable), tuple(dict.fromkeys(fields)), how)
    return Node(
        f"silver.{spec.id}",
        spec.id,
        "upsert_silver",
        f"{spec.title}, as published",
        "This dataset's part of silver.territory_attributes, with each attribute as a column.",
        columns,
        also_reads=(f"bronze.{spec.id}", TERRITORIES),
        definition="SELECT * FROM silver.territory_attributes"
        f" WHERE split_part(attribute, '.', 1) = '{spec.id}'",
        spec=spec,
    )


def _describe_gold(spec: DatasetSpec, silver: Node, types: dict[str, str]) -> Node:
    def of(*names: str) -> tuple[Field, ...]:
        return tuple(Field(silver.name, name) for name in names)

    carried = "carried to today's territories"
    code, label = Field(IDENTIFIERS, "identifier"), Field(TERRITORIES, "label")
    columns = {
        "codice_istat": Column("text", "Today's ISTAT code", (*of("territory_id"), code), carried),
        "denominazione": Column("text", "Today's name", (*of("territory_id"), label), carried),
        "anno": Column("integer", "The year that the figures describe", of("period"), "its year"),
        "periodo": Column("text", "The part of the year", of("period")),
    }
    columns |= {name: Column("text", d.label, of(name)) for name, d in spec.dimensions.items()}
    for name, variable in spec.variables.items():
        parts = of(*([] if variable.is_derived else [name]), *(variable.ratio or ()))
        how = f"{carried} by the rule {variable.aggregation_rule}"
        columns[name] = Column(types[name], _label(variable), parts, how)
        meaning = f"How far to trust {name}: {', '.join(STATUS_NAMES)}"
        columns[status_column(name)] = Column("text", meaning, parts, "status")
    weights = [_WEIGHTS[v.rule] for v in spec.variables.values() if v.rule in _WEIGHTS]
    return Node(
        f"gold.{spec.id}",
        spec.id,
        "refresh_gold",
        spec.title,
        spec.description or spec.title,
        {name: columns[name] for name in types},
        also_reads=(RELATIONSHIPS, *weights),
        spec=spec,
    )


def _label(variable: VariableSpec) -> str | None:
    return ", ".join(filter(None, [variable.label, variable.unit])) or None
