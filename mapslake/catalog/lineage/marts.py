"""The nodes of the marts, from what their files name."""

import re
from collections.abc import Callable, Collection

from mapslake.catalog.lineage.datasets import describe_package
from mapslake.catalog.lineage.nodes import Column, Field, Node
from mapslake.marts.definitions import Mart

MARTS = "marts"


def describe_marts(
    marts: Collection[Mart], others: list[Node], list_present: Callable[[str], Collection[str]]
) -> list[Node]:
    """Each mart comes after those that it reads. `list_present` gives a mart's real columns."""
    known, nodes = {node.name: node for node in others}, []
    for mart in marts:
        name = f"gold.{mart.name}"
        named = [*(f"gold.{t}" for t in mart.tables), *re.findall(r"\bsilver\.\w+", mart.query)]
        parents = [known[parent] for parent in dict.fromkeys(named) if parent in known]
        columns = {}
        for column, meaning in mart.describe_columns(list_present(mart.name)).items():
            fields = [Field(*f"gold.{source}".rsplit(".", 1)) for source in meaning.sources]
            sources = [f for f in fields if f.node in known and f.column in known[f.node].columns]
            how = f"see {mart.path.name}"
            columns[column] = Column("text", meaning.description, tuple(sources), how)
        specs = [spec for p in parents for spec in ([p.spec] if p.spec else p.source_specs)]
        known[name] = node = Node(
            name,
            MARTS,
            "build",
            mart.title,
            mart.title,
            columns,
            also_reads=tuple(parent.name for parent in parents),
            source_specs=tuple({spec.id: spec for spec in specs}.values()),
        )
        nodes += [node] if node.is_personal else [node, describe_package(node)]
    return nodes
