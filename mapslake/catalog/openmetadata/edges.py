"""Lineage. The server takes events and drops much of them in silence, so edges are read back."""

import uuid
from collections import defaultdict
from dataclasses import dataclass

from mapslake.catalog.lineage.events import describe_stage, identify
from mapslake.catalog.lineage.facets import write_event, write_facets
from mapslake.catalog.lineage.nodes import Node
from mapslake.catalog.openmetadata.entities import Entity
from mapslake.catalog.openmetadata.progress import recall, remember
from mapslake.catalog.openmetadata.server import Json, Server, clean_name
from mapslake.catalog.remote import RemoteError

Pairs = set[tuple[str, str]]
"""Full names of columns: from, to."""

# An older server has no such endpoint, and a newer one may have it off or refuse unknown files.
_EVENT_NOT_TAKEN = (400, 404, 413, 503)
_STEWARDS_KEYS = ("description", "sqlQuery")


@dataclass
class _Edge:
    parent: Entity
    ours: Pairs
    added: Pairs
    """What a steward drew."""
    notes: Json
    found: Json | None

    def is_whole(self, pipeline: Entity) -> bool:
        if self.found is None:
            return False
        has_pipeline = self.found.get("pipeline", {}).get("id") == pipeline.id
        return has_pipeline and _list_pairs(self.found) == self.ours | self.added


def link_node(
    server: Server, node: Node, nodes: list[Node], entities: dict[str, Entity], pipeline: Entity
) -> None:
    """Bring the edges that end in one node up to date."""
    db, child = server.lake.db, entities[node.name]
    last: Json = recall(db, f"{child.id}/edges") or {}
    parents = {name: entities[name] for name in node.parents if name in entities}
    edges = []
    for name, parent in parents.items():
        found, ours = _read_edge(server, parent, child), _pair_columns(node, name, parent, child)
        known = ours | {(a, b) for a, b in last.get(f"{parent.kind}/{parent.id}", ())}
        added = {
            pair
            for pair in _list_pairs(found or {}) - known
            if pair[0] in _name_columns(parent).values()
            and pair[1] in _name_columns(child).values()
        }
        notes = {key: found[key] for key in _STEWARDS_KEYS if found and found.get(key)}
        edges.append(_Edge(parent, ours, added, notes, found))

    # An event replaces the details of its edges whole, and with them a steward's.
    is_edited = any(edge.added or edge.notes for edge in edges)
    is_due = not all(edge.is_whole(pipeline) for edge in edges)
    if node.stage and is_due and not is_edited:
        _post_event(server, node, nodes, set(node.parents) - set(parents))
        for edge in edges:
            edge.found = _read_edge(server, edge.parent, child)
    for edge in edges:
        if not edge.is_whole(pipeline):
            _put_edge(server, edge, child, pipeline)

    sent = {f"{edge.parent.kind}/{edge.parent.id}": sorted(edge.ours) for edge in edges}
    for parent_path in last.keys() - sent.keys():
        server.call("DELETE", f"lineage/{parent_path}/{child.kind}/{child.id}", allow=[404])
    remember(db, f"{child.id}/edges", sent)


def _name_columns(entity: Entity) -> dict[str, str]:
    return {column["name"]: column["fullyQualifiedName"] for column in entity.children}


def _pair_columns(node: Node, parent_name: str, parent: Entity, child: Entity) -> Pairs:
    starts, ends = _name_columns(parent), _name_columns(child)
    return {
        (starts[clean_name(source.column)], ends[clean_name(name)])
        for name, column in node.columns.items()
        for source in column.sources
        if source.node == parent_name and clean_name(source.column) in starts
    }


def _list_pairs(details: Json) -> Pairs:
    columns = details.get("columnsLineage") or []
    return {(start, c["toColumn"]) for c in columns for start in c.get("fromColumns") or []}


def _read_edge(server: Server, parent: Entity, child: Entity) -> Json | None:
    answer = server.call("GET", f"lineage/getLineageEdge/{parent.id}/{child.id}", allow=[404])
    return answer and (answer.get("edge") or {})


def _put_edge(server: Server, edge: _Edge, child: Entity, pipeline: Entity) -> None:
    starts = defaultdict(list)
    for start, end in sorted(edge.ours | edge.added):
        starts[end].append(start)
    details = {
        "source": "PipelineLineage",
        "pipeline": pipeline.reference,
        "columnsLineage": [{"fromColumns": of, "toColumn": end} for end, of in starts.items()],
        **edge.notes,
    }
    ends = {"fromEntity": edge.parent.reference, "toEntity": child.reference}
    server.call("PUT", "lineage", {"edge": {**ends, "lineageDetails": details}})
    edge.found = _read_edge(server, edge.parent, child)
    if not edge.is_whole(pipeline):
        what = f"the lineage from {edge.parent.name} to {child.name}"
        raise RemoteError(f"The server took {what}, but did not keep all of it.", 422)


def _post_event(server: Server, node: Node, nodes: list[Node], absent: set[str]) -> None:
    """One output an event, since the server joins every input to every output."""
    lake = server.lake
    alone = [n for n in nodes if n is node or n.stage != node.stage]
    datasets = describe_stage(lake, alone, node.stage or "", since=None)
    # The server would create a table that it does not know.
    unknown = {identify(lake, name)[1] for name in absent}
    datasets["inputs"] = [d for d in datasets["inputs"] if d["name"] not in unknown]
    source = write_facets(dataSource={"name": server.service})["dataSource"]
    for dataset in (*datasets["inputs"], *datasets["outputs"]):
        if dataset["namespace"].startswith("postgres://"):
            # Without this, in the server's own spelling, it takes any table of the same name.
            dataset["facets"]["datasource"] = source
        if lineage := dataset["facets"].get("columnLineage"):
            dataset["outputFacets"]["columnLineage"] = lineage  # Early servers look only here.
    event = write_event(
        "COMPLETE", server.service, node.job, node.stage, str(uuid.uuid4()), datasets
    )
    server.call("POST", "openlineage/lineage", event, allow=_EVENT_NOT_TAKEN)
