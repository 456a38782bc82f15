"""The lineage of one point of the graph, as indented text."""

from collections.abc import Iterator

from mapslake.catalog.lineage.graph import Graph
from mapslake.catalog.lineage.nodes import Field, Node


def draw_lineage(graph: Graph, start: Field) -> Iterator[str]:
    yield _describe(graph, start)
    for heading, arrow, links in (
        ("Upstream", "<-", graph.parents),
        ("Downstream", "->", graph.children),
    ):
        yield f"\n{heading}"
        yield from list(_descend(graph, start, links, arrow, {start}, 1)) or ["  nothing"]


def _descend(
    graph: Graph,
    point: Field,
    links: dict[Field, list[Field]],
    arrow: str,
    seen: set[Field],
    depth: int,
) -> Iterator[str]:
    indent = "  " * depth
    for following in links.get(point, ()):
        node = graph.nodes[following.node]
        # Every dataset rests on the territories' many files, which would bury its own.
        is_aside = (
            node.job == "foundation" != graph.nodes[point.node].job and node.stage is not None
        )
        if following in seen or (is_aside and arrow == "<-"):
            note = (
                "see above" if following in seen else f"see `mapslake lineage {_name(following)}`"
            )
            yield f"{indent}{arrow} {_name(following)}  ({note})"
            continue
        seen.add(following)
        yield f"{indent}{arrow} {_describe(graph, following)}"
        yield from (f"{indent}     {address}" for address in node.addresses)
        yield from _descend(graph, following, links, arrow, seen, depth + 1)


def _name(point: Field) -> str:
    is_plain = point.column.replace("_", "").isalnum()
    return point.node + (
        point.column and (f".{point.column}" if is_plain else f'."{point.column}"')
    )


def _describe(graph: Graph, point: Field) -> str:
    node = graph.nodes[point.node]
    column = node.columns.get(point.column)
    notes = [column.how if column else node.title, _remark(node)]
    return _name(point) + "".join(f"  ({note})" for note in notes if note)


def _remark(node: Node) -> str | None:
    if node.layer == "source" and not node.addresses:
        return "delivered by hand"
    return "once approved" if node.layer == "ckan" else None
