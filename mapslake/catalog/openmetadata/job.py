"""Brings everything about one job up to date: entities first, then lineage, then quality."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from mapslake.catalog.lineage.datasets import TERRITORIES
from mapslake.catalog.lineage.foundation import FOUNDATION
from mapslake.catalog.lineage.graph import Graph
from mapslake.catalog.lineage.marts import MARTS
from mapslake.catalog.lineage.nodes import Node
from mapslake.catalog.lineage.state import State, read_states
from mapslake.catalog.openmetadata import quality
from mapslake.catalog.openmetadata.edges import link_node
from mapslake.catalog.openmetadata.entities import (
    Entity,
    find_entity,
    locate,
    register_node,
    register_pipeline,
)
from mapslake.catalog.openmetadata.progress import recall, remember
from mapslake.catalog.openmetadata.runs import send_runs
from mapslake.catalog.openmetadata.server import Server
from mapslake.catalog.openmetadata.standing import Standing, measure
from mapslake.catalog.openmetadata.tags import list_tags
from mapslake.db.connection import Connection, fetch_value
from mapslake.gold.table import read_columns
from mapslake.registry.addresses import redact


def sync_job(
    server: Server,
    nodes: list[Node],
    stages: list[str],
    fingerprint: str,
    graph: Callable[[], Graph],
) -> None:
    """`graph` reads every spec, so it is called only for a parent that the server lacks."""
    db, job = server.lake.db, nodes[0].job
    states = read_states(db, job, nodes)
    read_standing = cache(lambda name, *datasets: Standing.read(db, name, list(datasets)))

    def find_standing(node: Node) -> Standing:
        if node.spec:
            return read_standing(node.spec.id, node.spec.id)
        return read_standing(node.short_name, *(spec.id for spec in node.source_specs))

    def tag(node: Node) -> list[str]:
        return list_tags(node, find_standing(node), f"ckan.{node.short_name}" in states)

    entities: dict[str, Entity] = {}
    for node in nodes:
        if _exists(db, node, states):
            entities[node.name] = register_node(server, _locate_package(db, node), tag(node))
        elif node.layer == "ckan" and (gone := find_entity(server, *locate(server, node.name))):
            server.call("DELETE", f"containers/{gone.id}")
    main = next((n for n in reversed(nodes) if n.layer == "gold" and n.stage), None)
    main = main or next(node for node in nodes if node.layer == "silver")
    pipeline_tags = [name for name in tag(main) if not name.startswith(("Layer.", "Audience."))]
    if job == MARTS:
        main = replace(main, title="Marts", description="Gold tables that join datasets.")
    pipeline = register_pipeline(server, main, stages, pipeline_tags)
    send_runs(server, job, pipeline)

    own = {node.name for node in nodes}
    for node in nodes:
        if node.name in entities and _has_data(db, node, states):
            for name in set(node.parents) - own - entities.keys():
                if found := find_entity(server, *locate(server, name)):
                    entities[name] = found
                elif (parent := graph().nodes.get(name)) and _exists(db, parent, {}):
                    entities[name] = register_node(server, parent, tag(parent))
            link_node(server, node, nodes, entities, pipeline)

    for node in nodes:
        table, stamp = entities.get(node.name), f"{fingerprint} {states.get(node.name)}"
        if table and table.kind == "table" and recall(db, f"{table.id}/quality") != stamp:
            _send_quality(server, node, table, states.get(node.name), find_standing(node))
            remember(db, f"{table.id}/quality", stamp)


def _exists(db: Connection, node: Node, states: dict[str, State]) -> bool:
    """Files and silver are registered even with nothing loaded, to carry the tags that say so."""
    if node.layer == "ckan":
        return node.name in states
    return node.layer != "gold" or bool(read_columns(db, node.short_name))


def _has_data(db: Connection, node: Node, states: dict[str, State]) -> bool:
    """A dataset none of whose editions passed has no lineage."""
    if node.layer == "bronze":
        query = "SELECT true FROM bronze.batches WHERE dataset = %s AND status = 'loaded' LIMIT 1"
        return bool(fetch_value(db, query, [node.short_name]))
    return node.name in states or node.stage is None


def _locate_package(db: Connection, node: Node) -> Node:
    if node.layer != "ckan":
        return node
    query = "SELECT url FROM datastore.ckan_packages WHERE dataset = %s"
    address = redact(fetch_value(db, query, [node.short_name]))
    return replace(node, addresses=(address,), description=f"{node.description}\n\n{address}")


def _send_quality(
    server: Server, node: Node, table: Entity, state: State | None, standing: Standing
) -> None:
    db = server.lake.db
    if node.name == TERRITORIES and state:
        checks, metrics = quality.examine_foundation(db)
        quality.send_metrics(server, table, metrics)
        quality.send_checks(server, table, checks)
    elif node.job != FOUNDATION:
        quality.send_metrics(server, table, measure(db, node.short_name, standing))
        # Silver has the checks, since a dataset that fails them has no gold.
        if node.layer == "silver" or node.spec is None:
            quality.send_checks(server, table, standing.checks)
    if state and node.layer == "gold":
        quality.send_row_count(server, table, state)
