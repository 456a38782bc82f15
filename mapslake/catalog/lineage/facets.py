"""OpenLineage's wire format."""

import uuid
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

from mapslake.catalog.lineage.nodes import Column

Json = dict[str, Any]
Identity = tuple[str, str]
"""A dataset's namespace and name."""

PRODUCER = f"pkg:generic/mapslake@{version('mapslake')}"
_SPEC = "https://openlineage.io/spec"
_SCHEMAS = {
    "columnLineage": ("1-2-0", "ColumnLineageDatasetFacet"),
    "dataQualityAssertions": ("1-1-0", "DataQualityAssertionsDatasetFacet"),
    "dataSource": ("1-0-1", "DatasourceDatasetFacet"),
    "documentation": ("1-1-0", "DocumentationDatasetFacet"),
    "errorMessage": ("1-0-1", "ErrorMessageRunFacet"),
    "inputStatistics": ("1-0-0", "InputStatisticsInputDatasetFacet"),
    "outputStatistics": ("1-0-2", "OutputStatisticsOutputDatasetFacet"),
    "parent": ("1-2-0", "ParentRunFacet"),
    "schema": ("1-2-0", "SchemaDatasetFacet"),
    "version": ("1-0-1", "DatasetVersionDatasetFacet"),
}


def write_facets(**contents: Json | None) -> Json:
    """Return the facets that have a content, by their standard keys."""
    facets = {}
    for key, content in contents.items():
        if content := without_nulls(content or {}):
            number, name = _SCHEMAS[key]
            address = f"{_SPEC}/facets/{number}/{name}.json#/$defs/{name}"
            facets[key] = {"_producer": PRODUCER, "_schemaURL": address, **content}
    return facets


def write_failure(job: str) -> Json:
    """The error's own words stay in the lake: they quote cells, which may name people."""
    message = f"{job} failed. The run's log and `mapslake status` say why."
    return write_facets(errorMessage={"message": message, "programmingLanguage": "python"})


def write_schema(columns: dict[str, Column]) -> Json:
    return {
        "fields": [
            without_nulls({"name": name, "type": c.sql_type, "description": c.description})
            for name, c in columns.items()
        ]
    }


def write_input_field(identity: Identity, field: str, how: str | None) -> Json:
    kind = {"subtype": "TRANSFORMATION", "description": how} if how else {"subtype": "IDENTITY"}
    return {
        "namespace": identity[0],
        "name": identity[1],
        "field": field,
        "transformations": [{"type": "DIRECT", **kind}],
    }


def write_event(
    state: str, namespace: str, job: str, stage: str | None, run_uuid: str, datasets: Json
) -> Json:
    """An event of a job's run or of one of its stages, named as Airflow's provider names them."""
    name, facets = job, {}
    if stage:
        parent = {"run": {"runId": run_uuid}, "job": {"namespace": namespace, "name": job}}
        name, facets = f"{job}.{stage}", write_facets(parent=parent)
        run_uuid = str(uuid.uuid5(uuid.UUID(run_uuid), stage))
    return {
        "eventType": state,
        "eventTime": datetime.now(UTC).isoformat(),
        "producer": PRODUCER,
        "schemaURL": f"{_SPEC}/2-0-2/OpenLineage.json#/$defs/RunEvent",
        "run": {
            "runId": run_uuid,
            "facets": facets | (write_failure(name) if state == "FAIL" else {}),
        },
        "job": {"namespace": namespace, "name": name},
        "inputs": datasets.get("inputs", []),
        "outputs": datasets.get("outputs", []),
    }


def without_nulls(content: Json) -> Json:
    return {key: value for key, value in content.items() if value is not None}
