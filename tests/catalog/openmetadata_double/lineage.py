"""Edges, and the OpenLineage endpoint with its silent losses."""

from tests.catalog.openmetadata_double.schemas import validate
from tests.catalog.openmetadata_double.store import join, list_children


class Lineage:
    def __init__(self, store):
        self.store, self.edges = store, {}
        self.drops_columns = False

    def put(self, body):
        validate(self.store.schemas, "api/lineage/addLineage", body)
        edge = body["edge"]
        ends = [
            self.store.find(f"{edge[k]['type']}s", edge[k]["id"])
            for k in ("fromEntity", "toEntity")
        ]
        self._replace(*ends, edge.get("lineageDetails", {}))

    def take_event(self, event):
        validate(self.store.schemas, "api/lineage/openlineage/openLineageRunEvent", event)
        count = 0
        for output in event["outputs"] if event.get("eventType", "COMPLETE") == "COMPLETE" else ():
            for dataset in event["inputs"]:
                start, end = self._match(dataset), self._match(output)
                if start and end:
                    columns = _map_columns(dataset, output, start, end)
                    details = {"source": "OpenLineage", "columnsLineage": columns}
                    self._replace(start, end, details | self._find_pipeline(event))
                    count += 1
        return {"status": "success", "lineageEdgesCreated": count}

    def _replace(self, start, end, details):
        """One edge a pair, replaced whole. Unknown columns go in silence."""
        starts, ends = ({c["fullyQualifiedName"] for c in list_children(e)} for e in (start, end))
        columns = [
            column | {"fromColumns": known}
            for column in details.get("columnsLineage", ())
            if (known := [name for name in column["fromColumns"] if name in starts])
            and column["toColumn"] in ends
            and not self.drops_columns
        ]
        self.edges[start["id"], end["id"]] = details | {"columnsLineage": columns}

    def _match(self, dataset):
        """The named service's table, else the first of that name, else a new one. Never a file."""
        if not dataset["namespace"].startswith("postgres://"):
            return None
        schema, name = dataset["name"].split(".")[-2:]
        service = dataset.get("facets", {}).get("datasource", {}).get("name")
        tables = self.store.entities["tables"]
        found = [table for key, table in tables.items() if key.endswith(f".{schema}.{name}")]
        if found:
            return next((t for t in found if t["service"]["name"] == service), found[0])
        schemas = [s for s in self.store.entities["databaseSchemas"] if s.endswith(f".{schema}")]
        body = {"name": name, "columns": []}
        return schemas and self.store.put("tables", body | {"databaseSchema": schemas[0]})[1]

    def _find_pipeline(self, event):
        job = event["run"].get("facets", {}).get("parent", event)["job"]
        pipeline = self.store.entities["pipelines"].get(f"{job['namespace']}.{job['name']}")
        return {"pipeline": self.store.refer("pipelines", pipeline)} if pipeline else {}


def _map_columns(dataset, output, start, end):
    # As the first servers do, it looks only under outputFacets.
    fields = output.get("outputFacets", {}).get("columnLineage", {}).get("fields", {})
    return [
        {
            "toColumn": join(end["fullyQualifiedName"], name),
            "fromColumns": [
                join(start["fullyQualifiedName"], source["field"])
                for source in field["inputFields"]
                if (source["namespace"], source["name"]) == (dataset["namespace"], dataset["name"])
            ],
        }
        for name, field in fields.items()
    ]
