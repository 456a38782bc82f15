"""All the nodes of a lake."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from mapslake.catalog.lineage.datasets import describe_dataset
from mapslake.catalog.lineage.foundation import FOUNDATION, describe_foundation, describe_weights
from mapslake.catalog.lineage.marts import MARTS, describe_marts
from mapslake.catalog.lineage.nodes import TABLE_LAYERS, Column, Field, Node
from mapslake.catalog.lineage.telemetry import describe_telemetry
from mapslake.db.connection import Connection
from mapslake.errors import MapslakeError, SpecError, suggest_nearest
from mapslake.gold.table import read_columns
from mapslake.lake import Lake
from mapslake.marts.definitions import read_marts
from mapslake.registry.foundation import FoundationSpec
from mapslake.registry.load import Registry, Spec
from mapslake.registry.spec import DatasetSpec
from mapslake.registry.telemetry import TelemetrySpec
from mapslake.settings import Settings


def list_nodes(specs: list[Spec], db: Connection | None = None) -> list[Node]:
    """With a database, the tables that exist have the columns that they really have."""
    nodes = []
    for spec in specs:
        if isinstance(spec, DatasetSpec):
            has_periods = db is not None and "periodo" in read_columns(db, spec.id)
            nodes += describe_dataset(spec, has_periods)
        elif isinstance(spec, TelemetrySpec):
            nodes += describe_telemetry(spec)
    if foundation := [spec for spec in specs if isinstance(spec, FoundationSpec)]:
        nodes += describe_foundation(foundation)
        nodes.append(describe_weights([s for s in specs if isinstance(s, DatasetSpec)]))
    return [_complete(db, node) for node in nodes] if db else nodes


def list_job_nodes(lake: Lake, job: str) -> list[Node]:
    """Return the nodes of one DAG, without reading every spec."""
    registry = Registry(lake.settings)
    if job == MARTS:
        return [n for n in Graph.load(lake.settings, lake.db).nodes.values() if n.job == job]
    if job == FOUNDATION:
        return list_nodes(list(registry.load_foundation()), lake.db)
    return list_nodes([registry.get(job)], lake.db) if job in registry.paths else []


def _complete(db: Connection, node: Node) -> Node:
    if node.layer not in TABLE_LAYERS or node.definition:
        return node
    real = {
        name: replace(node.columns.get(name, Column()), sql_type=sql_type)
        for name, sql_type in read_columns(db, node.short_name, node.layer).items()
    }
    return replace(node, columns=real or node.columns)


class Graph:
    """A point of the graph is a `Field`; with an empty column, it stands for the whole node."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        self.nodes = {node.name: node for node in nodes}
        self.parents: dict[Field, list[Field]] = defaultdict(list)
        self.children: dict[Field, list[Field]] = defaultdict(list)
        for node in self.nodes.values():
            links = [(Field(parent, ""), Field(node.name, "")) for parent in node.parents]
            for name, column in node.columns.items():
                links += [(source, Field(node.name, name)) for source in column.sources]
                if node.job == MARTS and not column.sources:  # Its file says no more than this.
                    self.parents[Field(node.name, name)] = [Field(p, "") for p in node.parents]
            for parent, child in links:
                if parent.node in self.nodes:
                    self.parents[child].append(parent)
                    self.children[parent].append(child)

    @classmethod
    def load(cls, settings: Settings, db: Connection | None = None) -> "Graph":
        nodes = list_nodes(Registry(settings).load_all()[0], db)
        with suppress(SpecError):  # A broken mart fails its own run, not everybody's lineage.
            marts = read_marts(settings.registries).values()
            added = describe_marts(marts, nodes, lambda name: read_columns(db, name) if db else ())
            nodes += [_complete(db, node) for node in added] if db else added
        return cls(nodes)

    def find(self, name: str) -> Field:
        """Take a dataset, a table, `table.column` or `dataset.variable`, in any letter case."""
        points: dict[str, Field] = {}
        for node in self.nodes.values():
            # Later layers win the short name: a dataset stands for its gold table.
            prefixes = [node.name, *([node.short_name] if node.layer != "ckan" else [])]
            for prefix in prefixes:
                points[prefix] = Field(node.name, "")
                points |= {f"{prefix}.{c}".lower(): Field(node.name, c) for c in node.columns}
        points[FOUNDATION] = points.get("silver.territories", Field("", ""))
        wanted = name.strip().lower().replace('"', "")
        if wanted.startswith(("silver.territory_attributes", "silver.samples")):
            raise MapslakeError(
                f"{name} holds many datasets, each with its own lineage. Ask for silver.<dataset>."
            )
        if wanted not in points:
            step = suggest_nearest(wanted, points) or " See `mapslake list`."
            raise MapslakeError(f"There is no dataset, table or column {name!r}.{step}")
        return points[wanted]
