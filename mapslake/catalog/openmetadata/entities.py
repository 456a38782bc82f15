"""Registers nodes and pipelines. PUT only creates: PATCH changes, and leaves the rest alone."""

from dataclasses import dataclass
from datetime import date
from itertools import zip_longest

from mapslake.catalog.lineage.facets import without_nulls
from mapslake.catalog.lineage.nodes import TABLE_LAYERS, Node
from mapslake.catalog.openmetadata.edits import keep_edits, read_edits
from mapslake.catalog.openmetadata.merge import Merge
from mapslake.catalog.openmetadata.progress import recall, remember
from mapslake.catalog.openmetadata.properties import define_properties
from mapslake.catalog.openmetadata.server import Json, Server, clean_name, join_names
from mapslake.catalog.openmetadata.tags import make_tags

_FIELDS = {
    "table": "columns,tags,owners,extension",
    "container": "dataModel,tags,owners",
    "pipeline": "tasks,tags,owners",
}
_DATA_TYPES = {
    "text": "TEXT",
    "integer": "INT",
    "smallint": "SMALLINT",
    "bigint": "BIGINT",
    "double precision": "DOUBLE",
    "real": "FLOAT",
    "numeric": "NUMERIC",
    "boolean": "BOOLEAN",
    "date": "DATE",
    "timestamp with time zone": "TIMESTAMP",
    "jsonb": "JSON",
    "geometry": "GEOMETRY",
}


@dataclass
class Entity:
    kind: str
    content: Json

    @property
    def id(self) -> str:
        return str(self.content["id"])

    @property
    def name(self) -> str:
        return str(self.content["fullyQualifiedName"])

    @property
    def reference(self) -> Json:
        return {"id": self.id, "type": self.kind}

    @property
    def children(self) -> list[Json]:
        holder = self.content.get("dataModel") if self.kind == "container" else self.content
        return list((holder or {}).get("tasks" if self.kind == "pipeline" else "columns") or [])


def locate(server: Server, node_name: str) -> tuple[str, list[str]]:
    """Return a node's kind of entity and the parts of its full name."""
    layer, _, name = node_name.partition(".")
    if layer in TABLE_LAYERS:
        return "table", [server.service, server.lake.db.info.dbname, layer, name]
    return "container", [f"{server.service}_{layer}", name]


def find_entity(server: Server, kind: str, names: list[str]) -> Entity | None:
    content = server.find(f"{kind}s", join_names(*names), _FIELDS[kind])
    return Entity(kind, content) if content else None


def register_node(server: Server, node: Node, tags: list[str]) -> Entity:
    kind, names = locate(server, node.name)
    columns = {
        clean_name(name): without_nulls(
            {
                "name": clean_name(name),
                "dataType": _DATA_TYPES.get(column.sql_type, "UNKNOWN"),
                "dataTypeDisplay": column.sql_type,
                "description": column.description,
            }
        )
        for name, column in node.columns.items()
    }
    if kind == "table":
        server.make_once("databases", {"name": names[1], "service": names[0]})
        server.make_once("databaseSchemas", {"name": names[2], "database": join_names(*names[:2])})
        body = {"databaseSchema": join_names(*names[:3])}
        if node.definition:
            body |= {"tableType": "View", "schemaDefinition": node.definition}
    else:
        service = {"name": names[0], "serviceType": "CustomStorage"}
        server.make_once("services/storageServices", service)
        body = {"service": names[0]} | ({"fullPath": node.addresses[0]} if node.addresses else {})
    return _register(server, kind, names, body, list(columns.values()), node, tags)


def register_pipeline(server: Server, node: Node, stages: list[str], tags: list[str]) -> Entity:
    """The pipeline of the job that writes a node."""
    service = {"name": server.service, "serviceType": "Airflow"}
    server.make_once("services/pipelineServices", service)
    tasks = [
        {"name": stage, "downstreamTasks": [following] if following else []}
        for stage, following in zip_longest(stages, stages[1:])
    ]
    names = [server.service, node.job]
    return _register(server, "pipeline", names, {"service": server.service}, tasks, node, tags)


def patch(server: Server, entity: Entity, changes: Json) -> None:
    """Set the top-level fields that differ. None removes one."""
    operations = [
        {"op": "remove", "path": f"/{key}"}
        if value is None
        else {"op": "add", "path": f"/{key}", "value": value}
        for key, value in changes.items()
        if (value or None) != (entity.content.get(key) or None)
    ]
    if operations:
        entity.content |= changes
        entity.content |= server.call("PATCH", f"{entity.kind}s/{entity.id}", operations) or {}


def _hold_children(kind: str, children: list[Json], content: Json) -> Json:
    if kind == "container":
        model = (content.get("dataModel") or {}) | {"columns": children}
        return {"dataModel": model} if children else {}
    return {"tasks" if kind == "pipeline" else "columns": children}


def _register(
    server: Server,
    kind: str,
    names: list[str],
    body: Json,
    children: list[Json],
    node: Node,
    tags: list[str],
) -> Entity:
    make_tags(server, tags)
    entity = find_entity(server, kind, names)
    if entity is None:
        # Our texts follow by PATCH: this PUT may bring back a deleted entity, with its edits.
        # A server that was emptied gets back the stewards' descriptions.
        kept = read_edits(server.lake.db, node) if kind == "table" else {}
        bare = [without_nulls(c | {"description": kept.get(c["name"])}) for c in children]
        body |= without_nulls({"name": names[-1], "description": kept.get("")})
        entity = Entity(kind, server.put(f"{kind}s", body | _hold_children(kind, bare, {})))
    found = entity.content
    merge = Merge(recall(server.lake.db, entity.id) or {})
    changes = {
        "displayName": merge.choose_text("title", found.get("displayName"), node.title),
        "description": merge.choose_text(
            "", found.get("description"), node.description, node.title
        ),
        "tags": merge.choose_tags(found.get("tags") or [], tags),
        "owners": merge.choose_owners(found.get("owners") or [], server.owner),
        **_hold_children(kind, merge.choose_children(entity.children, children), found),
        **{key: body[key] for key in body.keys() & {"fullPath"}},
    }
    if kind == "table" and (change := _describe_change(entity.children, children)):
        changes["extension"] = _log_change(server, found.get("extension") or {}, node, change)
    patch(server, entity, changes)
    merge.note_stored("", entity.content.get("description"))
    for child in entity.children:
        merge.note_stored(f"child/{child['name']}", child.get("description"))
    remember(server.lake.db, entity.id, merge.written)
    if kind == "table":
        edits = {key.removeprefix("child/"): t for key, t in merge.edits.items() if key != "title"}
        keep_edits(server.lake.db, node, edits)
    return entity


def _describe_change(found: list[Json], wanted: list[Json]) -> str:
    old, new = ({c["name"]: c["dataType"] for c in columns} for columns in (found, wanted))
    kinds = {
        "added": [name for name in new if name not in old],
        "removed": [name for name in old if name not in new],
        "retyped": [name for name in new if old.get(name, new[name]) != new[name]],
    }
    return "; ".join(f"{kind} {', '.join(names)}" for kind, names in kinds.items() if names)


def _log_change(server: Server, extension: Json, node: Node, change: str) -> Json:
    define_properties(server, ["schemaChanges"])
    lines = [f"- {date.today()}, by {node.job}: {change}", extension.get("schemaChanges", "")]
    return extension | {"schemaChanges": "\n".join(lines).strip()}
