"""The events of a package that reached CKAN outside a run, as it does on approval."""

import uuid

from mapslake.catalog.lineage.events import describe_stage
from mapslake.catalog.lineage.facets import write_event
from mapslake.catalog.lineage.graph import Graph
from mapslake.catalog.lineage.outbox import send_event
from mapslake.lake import Lake


def announce_package(lake: Lake, table: str) -> None:
    graph = Graph.load(lake.settings, lake.db)
    nodes = [node for name in (f"gold.{table}", f"ckan.{table}") if (node := graph.nodes.get(name))]
    if not nodes:
        return
    namespace, job, run_uuid = lake.settings.openlineage_namespace, nodes[0].job, str(uuid.uuid4())
    datasets = describe_stage(lake, nodes, "publish", since=None)
    for state, stage, content in (
        ("START", None, {}),
        ("START", "publish", {}),
        ("COMPLETE", "publish", datasets),
        ("COMPLETE", None, {}),
    ):
        send_event(lake, write_event(state, namespace, job, stage, run_uuid, content), run_uuid)
