"""Parses the DAG files as Airflow does, in a process of its own, and writes the result as JSON."""

import json
import sys
from pathlib import Path

from airflow.dag_processing.dagbag import DagBag
from airflow.models.serialized_dag import SerializedDagModel
from airflow.serialization.serialized_objects import DagSerialization

from mapslake.resources import BUNDLED

bag = DagBag(BUNDLED / "dags", bundle_path=BUNDLED / "dags")
dags = {name: DagSerialization.to_dict(dag) for name, dag in bag.dags.items()}
result = {
    "dags": {name: serialised["dag"] for name, serialised in dags.items()},
    "hashes": {name: SerializedDagModel.hash(serialised) for name, serialised in dags.items()},
    "errors": bag.import_errors,
    "modules": list(sys.modules),
}
Path(sys.argv[1]).write_text(json.dumps(result))
