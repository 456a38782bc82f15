"""Somebody else's Airflow: Celery, Redis, an S3 store, and two workers that share no folder."""

import json
import secrets
from contextlib import ExitStack, suppress
from dataclasses import replace

import psutil
import pytest
from psycopg.conninfo import conninfo_to_dict

from mapslake.airflow import processes
from mapslake.airflow.client import AirflowClient
from mapslake.airflow.configuration import build_environment, list_passwords, prepare_database
from mapslake.db.connection import connect
from mapslake.demo.sample import write_sample
from mapslake.lake import open_lake
from mapslake.resources import BUNDLED
from mapslake.settings import Settings
from mapslake.upkeep.backup import list_snapshots, read_manifest
from mapslake.upkeep.verify import verify_dataset
from tests.deploy.support import find_free_ports, run_server, wait_until
from tests.support import query, read_task_states, run

pytestmark = pytest.mark.services

DAG_FILE = """
from mapslake.airflow.guest import build_all_dags

globals().update(build_all_dags(connection="lake"))
"""
OWN_DAG = """
from airflow.sdk import DAG

dag = DAG("foundation")
"""
# Airflow's own hook for a site's rules. It spares the test the minute before a retry.
POLICY = """
from datetime import timedelta

def task_policy(task):
    task.retry_delay = timedelta(seconds=1)
"""


class Cluster:
    def __init__(self, folder, stack, programs, lake, variables):
        self.folder, self.stack = folder, stack
        self.workers = [folder / "worker one", folder / "worker two"]
        port, redis_port = find_free_ports(2)
        password = secrets.token_hex(16)
        redis = ["--bind", "127.0.0.1", "--port", str(redis_port), "--requirepass", password]
        stack.enter_context(run_server([programs / "redis-server", *redis], folder))

        (folder / "dags").mkdir()
        (folder / "dags" / "lake.py").write_text(DAG_FILE)
        (folder / "dags" / "own.py").write_text(OWN_DAG)
        (folder / "dags").chmod(0o555)
        (folder / "airflow_local_settings.py").write_text(POLICY)
        own = Settings(folder, database_url=lake.database_url)
        usual = build_environment(own, prepare_database(own), port)
        self.environment = {
            name: value
            for name, value in usual.items()
            if not name.startswith(("MAPSLAKE_", "AIRFLOW__DAG_PROCESSOR__DAG_BUNDLE"))
        } | {
            "PYTHONPATH": str(folder),
            "AIRFLOW__CORE__DAGS_FOLDER": str(folder / "dags"),
            "AIRFLOW__CORE__EXECUTOR": "CeleryExecutor",
            "AIRFLOW__CELERY__BROKER_URL": f"redis://:{password}@127.0.0.1:{redis_port}/0",
            "AIRFLOW__CELERY__SYNC_PARALLELISM": "1",
            "AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL": "3600",
            "AIRFLOW__SCHEDULER__TASK_INSTANCE_HEARTBEAT_TIMEOUT": "20",
        }
        home = folder / "airflow"
        assert self.start(home, "db", "migrate").wait() == 0
        (home / "passwords.json").write_text(json.dumps(list_passwords(own)))
        self.start(home, "api-server")
        assert self.start(home, "pools", "import", str(BUNDLED / "deploy/pools.json")).wait() == 0
        for worker in self.workers:
            self.start(
                worker, "celery", "worker", "-c1", "--skip-serve-logs", f"-H{worker.name[-3:]}"
            )
        login = (f"http://127.0.0.1:{port}", "admin", list_passwords(own)["admin"])
        self.client = wait_until(lambda: AirflowClient(*login))
        self._add_connection(conninfo_to_dict(lake.database_url), variables)
        self.start(home, "dag-processor")
        wait_until(lambda: {"foundation", "lake_foundation"} <= self._list_dags())
        self.dags = self._list_dags()
        for dag in self.dags:
            self.client._call("PATCH", f"/api/v2/dags/{dag}", json={"is_paused": True})
        self.start(home, "scheduler", "--skip-serve-logs")

    def start(self, home, *arguments):
        home.mkdir(exist_ok=True)
        own = {"AIRFLOW_HOME": str(home), "MAPSLAKE_DATA": str(home / "lake")}
        own["AIRFLOW_CONFIG"] = str(home / "airflow.cfg")
        process = processes.spawn(home, self.environment | own, *arguments)
        self.stack.callback(process.wait)
        self.stack.callback(self.kill, home)
        return process

    def kill(self, home):
        while survivors := processes.list_processes(home):
            for process in survivors:
                with suppress(psutil.NoSuchProcess):
                    process.kill()

    def finish(self, dag):
        self.client.unpause(dag)
        result = self.client.wait_for_run(dag, None, timeout_s=600)
        assert result["state"] == "success", read_task_states(
            self.client, dag, result["dag_run_id"]
        )
        tasks = self.client.get(f"dags/{dag}/dagRuns/{result['dag_run_id']}/taskInstances")
        return {task["task_id"]: task for task in tasks["task_instances"]}

    def _list_dags(self):
        assert self.client.get("importErrors")["import_errors"] == []
        return {dag["dag_id"] for dag in self.client.get("dags")["dags"]}

    def _add_connection(self, database, variables):
        connection = {
            "connection_id": "lake",
            "conn_type": "postgres",
            "host": database["host"],
            "port": int(database["port"]),
            "login": database["user"],
            "password": database["password"],
            "schema": database["dbname"],
            "extra": json.dumps(variables),
        }
        self.client._call("POST", "/api/v2/connections", json=connection)


def test_the_run_completes_though_a_worker_is_killed(
    programs, s3, copy_lake, sample_lake, tmp_path, monkeypatch
):
    write_sample(tmp_path / "mirror")
    variables = s3 | {
        "MAPSLAKE_STORAGE": "s3://workers/lake",
        "MAPSLAKE_MIRROR": str(tmp_path / "mirror"),
        "MAPSLAKE_BACKUPS": str(tmp_path / "backups"),
        "MAPSLAKE_DAG_PREFIX": "lake_",
        "MAPSLAKE_DATASETS": "mef_irpef",
        "MAPSLAKE_POOLS": "true",
    }
    with ExitStack() as stack:
        settings = replace(stack.enter_context(copy_lake()), storage=variables["MAPSLAKE_STORAGE"])
        cluster = Cluster(tmp_path, stack, programs, settings, variables)
        assert "lake_dpc_zone_sismiche" not in cluster.dags
        cluster.finish("lake_foundation")

        with connect(settings.database_url) as blocker, blocker.transaction():
            blocker.execute("LOCK silver.editions IN SHARE MODE")
            cluster.client.unpause("lake_mef_irpef")
            waiting = "SELECT FROM pg_locks WHERE NOT granted AND relation = %s::regclass"
            wait_until(lambda: blocker.execute(waiting, ["silver.editions"]).rowcount)
            log = "logs/*/*/task_id=upsert_silver"
            [victim] = [worker for worker in cluster.workers if any(worker.glob(log))]
            cluster.kill(victim)
        tasks = cluster.finish("lake_mef_irpef")
        assert tasks["upsert_silver"]["try_number"] >= 2
        assert all(any(worker.glob(log)) for worker in cluster.workers)
        assert tasks["download"]["pool"] == "mapslake_downloads"
        assert not list(tmp_path.glob("worker*/lake/*"))

        cluster.finish("lake_upkeep")
        [snapshot] = list_snapshots(tmp_path / "backups")
        assert any(name.startswith("bronze/mef/") for name in read_manifest(snapshot).files)

        for name, value in s3.items():
            monkeypatch.setenv(name, value)
        assert run(sample_lake, "mef_irpef") == ""
        gold = "SELECT * FROM gold.mef_irpef ORDER BY anno, codice_istat"
        with open_lake(settings) as lake:
            assert query(lake, gold) == query(sample_lake, gold) != []
            assert {finding.verdict for finding in verify_dataset(lake, "mef_irpef")} == {"PASS"}
        for log in tmp_path.glob("worker*/logs/**/*.log"):
            assert s3["AWS_SECRET_ACCESS_KEY"] not in log.read_text()
