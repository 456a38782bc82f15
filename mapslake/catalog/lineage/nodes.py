"""What the lineage graph is made of."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mapslake.registry.spec import BaseSpec

TABLE_LAYERS = ("silver", "gold")


class Field(NamedTuple):
    node: str
    column: str


@dataclass(frozen=True)
class Column:
    sql_type: str = "text"
    description: str | None = None
    sources: tuple[Field, ...] = ()
    how: str | None = None
    """What is done to the sources. None for a plain copy."""


@dataclass(frozen=True)
class Node:
    """A publisher's files, their archive, a table or a CKAN package."""

    name: str
    """`<layer>.<name>`, which for a table is its name in SQL."""
    job: str
    """The DAG that writes it."""
    stage: str | None
    """The task that writes it. None for a source."""
    title: str
    description: str | None = None
    columns: dict[str, Column] = field(default_factory=dict)
    also_reads: tuple[str, ...] = ()
    """Nodes that it depends on, though they give it no column."""
    addresses: tuple[str, ...] = ()
    definition: str | None = None
    """For a node that is a part of a larger table, the query that selects it."""
    spec: BaseSpec | None = None
    source_specs: tuple[BaseSpec, ...] = ()
    """For a node with no spec of its own, those of the datasets that go into it."""

    @property
    def layer(self) -> str:
        return self.name.partition(".")[0]

    @property
    def short_name(self) -> str:
        return self.name.partition(".")[2]

    @property
    def is_personal(self) -> bool:
        """A delivery that has personal columns has, beside them, those people's readings."""
        return any(
            getattr(spec, "personal", ()) or getattr(spec, "privacy", None) == "personal"
            for spec in (self.spec, *self.source_specs)
        )

    @property
    def parents(self) -> list[str]:
        of_columns = [source.node for column in self.columns.values() for source in column.sources]
        return list(dict.fromkeys([*of_columns, *self.also_reads]))


def copy_columns(node: Node) -> dict[str, Column]:
    """Return the columns of an unchanged copy of a node."""
    return {
        name: Column(column.sql_type, column.description, (Field(node.name, name),))
        for name, column in node.columns.items()
    }
