import time

import pytest

from mapslake.lake import open_lake
from tests.support import query


@pytest.mark.services
def test_the_scheduler_builds_the_marts_once_the_territories_arrive(airflow):
    client, deadline = airflow.log_in(), time.monotonic() + 600
    client.wait_for_run("marts", None, timeout_s=600)
    while True:
        runs = client.get("dags/marts/dagRuns")["dag_runs"]
        woken = [run["state"] for run in runs if run["run_type"] == "asset_triggered"]
        if "success" in woken or time.monotonic() > deadline:
            break
        time.sleep(2)
    assert "success" in woken  # Other tests kill this Airflow, so some run may have failed.
    with open_lake(airflow.settings) as lake:
        assert query(lake, "SELECT count(*) FROM gold.comuni_aggregati") == [(22,)]
