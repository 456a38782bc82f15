"""The double's routes."""

from urllib.parse import parse_qs, unquote, urlsplit

from tests.catalog.lineage_support import Server
from tests.catalog.openmetadata_double.lineage import Lineage
from tests.catalog.openmetadata_double.schemas import RefusalError, require, validate
from tests.catalog.openmetadata_double.store import COLLECTIONS, Store

_ON_REQUEST = ("tags", "owners", "extension", "dataModel", "tasks")


class OpenMetadataDouble(Server):
    def __init__(self, shared):
        super().__init__()
        self.schemas = shared / "contracts" / "openmetadata" / "schemas"
        self.has_event_endpoint = True
        self.empty()

    def empty(self):
        self.store = Store(self.schemas)
        self.lineage = Lineage(self.store)
        self.series = {}
        """Statuses, test results and profiles: by entity id, then by timestamp."""

    def answer(self, method, path, body, headers):
        address = urlsplit(path)
        parts = [unquote(part) for part in address.path.removeprefix("/api/v1/").split("/")]
        query = {key: values[0] for key, values in parse_qs(address.query).items()}
        try:
            is_patch = headers.get("Content-Type") == "application/json-patch+json"
            require(method != "PATCH" or is_patch, "Unsupported media type", 415)
            answer = self._route(method, parts, body, query)
        except RefusalError as refusal:
            return refusal.status, {"code": refusal.status, "message": refusal.message}
        return answer if isinstance(answer, tuple) else (200, answer)

    def _route(self, method, parts, body, query):
        store, edges = self.store, self.lineage.edges
        match method, *parts:
            case "GET", "system", "version":
                return {"version": "2.0.7", "revision": "double", "timestamp": 0}
            case "POST", "openlineage", "lineage":
                require(self.has_event_endpoint, "OpenLineage is switched off", 503)
                return self.lineage.take_event(body)
            case "PUT", "lineage":
                return self.lineage.put(body)
            case "GET", "lineage", "getLineageEdge", start, end:
                require((start, end) in edges, "No such edge", 404)
                return {"edge": edges[start, end]}
            case "DELETE", "lineage", _, start, _, end:
                return require(edges.pop((start, end), None), "No such edge", 404)
            case "PUT", "metadata", "types", key:
                validate(self.schemas, "type/customProperty", body)
                kind = store.find("metadata/types", body["propertyType"]["id"])
                store.properties[body["name"]] = kind["name"]
                return store.find("metadata/types", key)
            case "PUT", "pipelines", key, "status":
                validate(self.schemas, "entity/data/pipeline#/definitions/pipelineStatus", body)
                tasks = [task["name"] for task in store.find("pipelines", key)["tasks"]]
                require(all(t["name"] in tasks for t in body["taskStatus"]), "Invalid task name")
                return self._append(store.find("pipelines", key), body)
            case "POST", "dataQuality", "testCases", "testCaseResults", key:
                validate(self.schemas, "api/tests/createTestCaseResult", body)
                return self._append(store.find("dataQuality/testCases", key), body)
            case "PUT", "tables", key, "tableProfile":
                validate(self.schemas, "api/data/createTableProfile", body)
                table = store.find("tables", key)
                columns = [column["name"] for column in table["columns"]]
                require(
                    all(c["name"] in columns for c in body.get("columnProfile", ())), "No column"
                )
                self._append(table, body["tableProfile"] | {"columns": body.get("columnProfile")})
                return table
            case "GET", "services", "testConnectionDefinitions", *_:
                step = {"name": "CheckAccess", "description": "Log in", "mandatory": True}
                return {"name": "Postgres", "steps": [step]}
            case "GET", "system", "settings", "profilerConfiguration":
                return {"config_type": "profilerConfiguration", "config_value": None}
        width = 1 if parts[0] in COLLECTIONS else 2
        require("/".join(parts[:width]) in COLLECTIONS, "No such route", 404)
        return self._route_entity(method, "/".join(parts[:width]), parts[width:], body, query)

    def _route_entity(self, method, collection, rest, body, query):
        store = self.store
        match method, *rest:
            case ("PUT" | "POST",):
                return store.put(collection, body, may_exist=method == "PUT")
            case "PUT", "bulk":
                names = [store.put(collection, item)[1]["fullyQualifiedName"] for item in body]
                done = [{"request": name, "status": 200} for name in names]
                counts = dict.fromkeys(("numberOfRowsProcessed", "numberOfRowsPassed"), len(body))
                return {"status": "success", "successRequest": done, **counts}
            case ("GET",):
                keys = query.keys() & {"service", "database", "databaseSchema"}
                data = [
                    entity
                    for entity in store.entities[collection].values()
                    if all(entity[key]["fullyQualifiedName"] == query[key] for key in keys)
                    and not entity.get("deleted")
                ]
                return {"data": data, "paging": {"total": len(data)}}
            case ("GET", key) | ("GET", "name", key):
                return self._show(store.find(collection, key), query.get("fields", "").split(","))
            case ("PATCH", key) | ("PATCH", "name", key):
                return store.patch(collection, key, body)
            case ("DELETE", key) | ("DELETE", "name", key):
                return store.find(collection, key).update(deleted=True)
        raise RefusalError(404, "No such route")

    def _append(self, entity, item):
        self.series.setdefault(entity["id"], {})[item["timestamp"]] = item
        return item

    def _show(self, entity, fields):
        shown = {k: v for k, v in entity.items() if k not in _ON_REQUEST or {k, "*"} & set(fields)}
        if series := self.series.get(entity["id"]):
            latest = {"pipelineStatus", "testCaseResult"} & set(fields)
            shown |= dict.fromkeys(latest, series[max(series)])
        return shown
