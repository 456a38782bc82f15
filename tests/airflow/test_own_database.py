from dataclasses import replace

import pytest

from mapslake.airflow import processes
from mapslake.airflow.server import AirflowServer, stop_servers
from mapslake.db.connection import fetch_value
from mapslake.demo.sample import write_sample
from mapslake.lake import open_lake

pytestmark = pytest.mark.services


def test_on_the_users_own_server_airflow_keeps_to_its_schema(copy_lake, tmp_path):
    write_sample(tmp_path)
    with copy_lake() as settings:
        airflow = AirflowServer(replace(settings, mirror=tmp_path))
        try:
            airflow.start()
            run = airflow.log_in().wait_for_run("foundation", None, timeout_s=300)
        finally:
            stop_servers(airflow.settings)
        assert run["state"] == "success"
        assert not processes.list_processes(airflow.home)
        assert not (settings.data / "postgres").exists()
        with open_lake(settings) as lake:
            query = "SELECT array_agg(schemaname::text) FROM pg_tables WHERE tablename = 'dag_run'"
            assert fetch_value(lake.db, query) == ["airflow"]
