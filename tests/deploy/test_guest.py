import json
import os
import subprocess
import sys

from psycopg.conninfo import conninfo_to_dict

from mapslake.resources import BUNDLED

SCRIPT = """
import json, os, sys
from mapslake.airflow.guest import build_all_dags
from mapslake.errors import MapslakeError

dags = build_all_dags(connection="lake")
result = {"pools": {name: {t.task_id: t.pool for t in dag.tasks} for name, dag in dags.items()}}
result["database"] = os.environ["MAPSLAKE_DATABASE_URL"]
os.environ["MAPSLAKE_DATASETS"] = "mef_irpf"
try:
    build_all_dags()
except MapslakeError as error:
    result["error"] = str(error)
json.dump(result, open(sys.argv[1], "w"))
"""


def test_a_connection_selects_prefixes_and_pools_the_dags(tmp_path):
    extra = {
        "sslmode": "require",
        "MAPSLAKE_DAG_PREFIX": "lake_",
        "MAPSLAKE_DATASETS": "mef_irpef, dpc_solidarieta_*",
        "MAPSLAKE_POOLS": True,
    }
    connection = {"conn_type": "postgres", "host": "127.0.0.1", "password": "a '@b", "extra": extra}
    variables = {
        "AIRFLOW_HOME": str(tmp_path),
        "MAPSLAKE_DATA": str(tmp_path),
        "AIRFLOW_CONN_LAKE": json.dumps(connection),
    }
    command = [sys.executable, "-c", SCRIPT, tmp_path / "out.json"]
    subprocess.run(command, env=os.environ | variables, check=True)
    result = json.loads((tmp_path / "out.json").read_text())

    dags = result["pools"]
    assert all(name.startswith("lake_") for name in dags)
    datasets = [name for name, tasks in dags.items() if "parse" in tasks]
    assert datasets == ["lake_dpc_solidarieta_alimentare", "lake_mef_irpef"]
    assert [dags[name]["parse"] for name in datasets] == ["mapslake_pdfs", "default_pool"]
    used = {pool for tasks in dags.values() for pool in tasks.values()}
    assert used == {"default_pool", *json.loads((BUNDLED / "deploy/pools.json").read_text())}
    database = {"host": "127.0.0.1", "password": "a '@b", "sslmode": "require"}
    assert conninfo_to_dict(result["database"]) == database
    assert "Did you mean 'mef_irpef'" in result["error"]
