"""Joins Airflow's OpenLineage provider to the lake's lineage. Only the provider imports this."""

import json
from typing import Any

from airflow.providers.openlineage.extractors import OperatorLineage
from openlineage.client.event_v2 import InputDataset, OutputDataset
from openlineage.client.serde import Serde
from openlineage.client.transport import Config, Transport

from mapslake.catalog.lineage.facets import Json, write_failure
from mapslake.catalog.lineage.outbox import send_event
from mapslake.lake import open_lake


def convert_lineage(lineage: Json) -> OperatorLineage:
    return OperatorLineage(
        inputs=[InputDataset(**dataset) for dataset in lineage.get("inputs", ())],
        outputs=[OutputDataset(**dataset) for dataset in lineage.get("outputs", ())],
    )


class OutboxTransport(Transport):
    """Unlike the provider's own, it loses no event in an outage, and bounds a whole run's wait."""

    kind = "mapslake"

    def __init__(self, config: Config) -> None:
        self.config = config

    def emit(self, event: Any) -> None:
        content = json.loads(Serde.to_json(event))
        facets = content["run"].setdefault("facets", {})
        if "errorMessage" in facets:  # The provider's has the whole traceback.
            facets |= write_failure(content["job"]["name"])
        dag_run = facets.get("parent", content)["run"]["runId"]
        with open_lake(may_start=False) as lake:
            send_event(lake, content, dag_run)
