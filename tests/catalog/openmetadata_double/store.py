"""Entities, with the server's rules for a bot's PUT and for PATCH."""

import uuid
from copy import deepcopy

from tests.catalog.openmetadata_double.schemas import require, validate

# By collection: its type, its request's schema, and the key and collection of its parent.
COLLECTIONS = {
    "services/databaseServices": ("databaseService", "services/createDatabaseService", None, None),
    "services/storageServices": ("storageService", "services/createStorageService", None, None),
    "services/pipelineServices": ("pipelineService", "services/createPipelineService", None, None),
    "databases": ("database", "data/createDatabase", "service", "services/databaseServices"),
    "databaseSchemas": ("databaseSchema", "data/createDatabaseSchema", "database", "databases"),
    "tables": ("table", "data/createTable", "databaseSchema", "databaseSchemas"),
    "containers": ("container", "data/createContainer", "service", "services/storageServices"),
    "pipelines": ("pipeline", "data/createPipeline", "service", "services/pipelineServices"),
    "classifications": ("classification", "classification/createClassification", None, None),
    "tags": ("tag", "classification/createTag", "classification", "classifications"),
    "dataQuality/testDefinitions": ("testDefinition", "tests/createTestDefinition", None, None),
    "dataQuality/testCases": ("testCase", "tests/createTestCase", None, None),
    "metadata/types": ("type", None, None, None),
    "users": ("user", None, None, None),
    "teams": ("team", None, None, None),
    "storedProcedures": ("storedProcedure", None, None, None),
}


def join(parent, name):
    require('"' not in name, f"Invalid name {name}")
    name = f'"{name}"' if "." in name else name
    return f"{parent}.{name}" if parent else name


def list_children(entity):
    return (
        entity.get("columns")
        or entity.get("tasks")
        or entity.get("dataModel", {}).get("columns", [])
    )


class Store:
    def __init__(self, schemas):
        self.schemas = schemas
        self.entities = {collection: {} for collection in COLLECTIONS}
        self.properties = {}
        seeded = {"users": ["admin"], "teams": ["stewards"]}
        seeded["metadata/types"] = ["table", "string", "markdown", "integer", "number"]
        for collection, names in seeded.items():
            for name in names:
                entity = {"id": str(uuid.uuid4()), "name": name, "fullyQualifiedName": name}
                self.entities[collection][name] = entity

    def find(self, collection, key):
        """By id or by full name."""
        entities = self.entities[collection]
        entity = entities.get(key) or next((e for e in entities.values() if e["id"] == key), None)
        require(entity and not entity.get("deleted"), f"{collection} {key} not found", 404)
        return entity

    def refer(self, collection, entity):
        names = {key: entity[key] for key in ("id", "name", "fullyQualifiedName")}
        return names | {"type": COLLECTIONS[collection][0]}

    def put(self, collection, body, may_exist=True):
        _, schema, parent_key, parents = COLLECTIONS[collection]
        validate(self.schemas, f"api/{schema}", body)
        entity, prefix = deepcopy(body), None
        if parent_key:
            parent = self.find(parents, body[parent_key])
            entity |= {key: parent[key] for key in ("service", "database") if key in parent}
            entity[parent_key], prefix = self.refer(parents, parent), parent["fullyQualifiedName"]
        elif "entityLink" in body:
            prefix = self._follow_link(body)
        name = entity["fullyQualifiedName"] = join(prefix, body["name"])
        old = self.entities[collection].get(name)
        require(may_exist or not old, "Entity already exists", 409)
        entity["id"] = old["id"] if old else str(uuid.uuid4())
        if old:
            _keep(old, entity, "description", "owners", "extension", "displayName")
            olds = {child["name"]: child for child in list_children(old)}
            for child in list_children(entity):
                _keep(olds.get(child["name"], {}), child, "description", "displayName")
        return 200 if old else 201, self._save(collection, entity)

    def patch(self, collection, key, operations):
        entity = deepcopy(self.find(collection, key))
        for operation in operations:
            _apply(entity, operation)
        validate(self.schemas, f"entity/data/{COLLECTIONS[collection][0]}", entity)
        return self._save(collection, entity)

    def _follow_link(self, case):
        _, _, name, *rest = case["entityLink"].strip("<>").split("::")
        columns = [column["name"] for column in self.find("tables", name)["columns"]]
        require(not rest or rest[1] in columns, f"Invalid column name {rest}")
        definition = self.find("dataQuality/testDefinitions", case["testDefinition"])
        require(definition["entityType"] == ("COLUMN" if rest else "TABLE"), "Wrong entityType")
        return join(name, rest[1]) if rest else name

    def _save(self, collection, entity):
        children = list_children(entity)
        require(len({c["name"] for c in children}) == len(children), "A column is repeated")
        keys = [child for child in children if child.get("constraint") == "PRIMARY_KEY"]
        require(len(keys) < 2, "A composite key belongs in tableConstraints")
        for child in children:
            child["fullyQualifiedName"] = join(entity["fullyQualifiedName"], child["name"])
            kind = child.get("dataType")
            require(kind not in ("CHAR", "VARCHAR") or "dataLength" in child, "Needs dataLength")
            require(kind != "ARRAY" or "arrayDataType" in child, "Needs arrayDataType")
        for part in (entity, *children):
            if "description" in part:
                part["description"] = part["description"].replace("'", "&#39;")
            for tag in part.get("tags") or ():
                self.find("tags", tag["tagFQN"])
        for owner in entity.get("owners") or ():
            self.find(f"{owner['type']}s", owner["id"])
        for name, value in (entity.get("extension") or {}).items():
            require(name in self.properties, f"Unknown custom field {name}")
            kinds = {"number": int | float, "integer": int}
            require(isinstance(value, kinds.get(self.properties[name], str)), f"Invalid {name}")
        self.entities[collection][entity["fullyQualifiedName"]] = entity
        return entity


def _keep(old, new, *keys):
    """A bot's PUT keeps what is there, and only adds tags."""
    new |= {key: old[key] for key in keys if old.get(key)}
    tags = {tag["tagFQN"]: tag for part in (new, old) for tag in part.get("tags") or ()}
    new |= {"tags": list(tags.values())} if tags else {}


def _apply(target, operation):
    *path, last = operation["path"].split("/")[1:]
    for step in path:
        require(isinstance(target, list) or step in target, f"No {operation['path']}")
        target = target[int(step) if isinstance(target, list) else step]
    if isinstance(target, list):
        last = len(target) if last == "-" else int(last)
    elif operation["op"] != "add":
        require(last in target, f"No {operation['path']}")
    if operation["op"] == "remove":
        del target[last]
    elif operation["op"] == "add" and isinstance(target, list):
        target.insert(last, operation["value"])
    else:
        target[last] = operation["value"]
