"""The real scheduler, on the sample. Each test leaves the mirror as it found it."""

import time
from contextlib import contextmanager

import psutil
import pytest
import requests

from mapslake.airflow import processes
from mapslake.airflow.configuration import list_passwords
from mapslake.airflow.server import AirflowServer
from mapslake.db.connection import fetch_value
from mapslake.demo.sample import IRPEF, write_sample
from mapslake.demo.taxes import count_taxpayers
from mapslake.lake import open_lake
from tests.support import read_task_states

pytestmark = pytest.mark.services


@pytest.fixture
def client(airflow):
    client = airflow.log_in()
    wait_until(lambda: not list_unfinished_runs(client))
    return client


def list_unfinished_runs(client):
    return client.get("dags/~/dagRuns", state=["queued", "running"])["dag_runs"]


def wait_until(condition):
    for _ in range(600):
        if result := condition():
            return result
        time.sleep(0.5)
    pytest.fail("it did not happen in five minutes")


def run(client, dag, **form):
    run_id = client.trigger(dag, **form)
    state = client.wait_for_run(dag, run_id, timeout_s=300)["state"]
    return run_id, state, read_task_states(client, dag, run_id)


@contextmanager
def edit_irpef(airflow, edits):
    for year, edit in edits.items():
        path = airflow.settings.mirror / "mef" / IRPEF.format(year=year, extension="csv")
        path.write_bytes(edit(path.read_bytes()))
    try:
        yield
    finally:
        write_sample(airflow.settings.mirror)


def read_taxpayers(airflow, year):
    query = "SELECT contribuenti FROM gold.mef_irpef WHERE codice_istat = '801004' AND anno = %s"
    with open_lake(airflow.settings) as lake:
        return fetch_value(lake.db, query, [year])


def test_a_dag_triggered_in_the_browser_runs_to_success(airflow_page, client):
    page = airflow_page
    page.goto("/dags/mef_irpef")
    page.get_by_role("button", name="Trigger").first.click()
    form = page.get_by_role("dialog")
    form.locator("input[name=element_year]").fill("2018")
    form.get_by_text("Replay from bronze").click()
    with page.expect_response(lambda r: r.request.method == "POST" and "dagRuns" in r.url) as sent:
        form.get_by_role("button", name="Trigger", exact=True).click()
    ended = client.wait_for_run("mef_irpef", sent.value.json()["dag_run_id"], timeout_s=300)
    assert ended["conf"] == {"year": 2018, "replay": True, "offline": False}
    assert ended["state"] == "success"
    assert set(read_task_states(client, "mef_irpef", ended["dag_run_id"]).values()) == {"success"}


def test_with_nothing_new_the_run_ends_after_download_and_succeeds(client):
    _, state, tasks = run(client, "mef_irpef")
    assert state == "success"
    assert {name for name, state in tasks.items() if state != "skipped"} == {"download", "outcome"}


def test_a_failed_check_is_red_and_readable_and_holds_back_no_other_year(
    airflow, airflow_page, client
):
    old = count_taxpayers(3, 2023)
    edits = {
        2011: lambda content: b"".join(content.splitlines(keepends=True)[:10]),
        2023: lambda content: content.replace(b"Esempiolandia;%d;" % old, b"Esempiolandia;7777;"),
    }
    with edit_irpef(airflow, edits):
        run_id, state, tasks = run(client, "mef_irpef")
    assert (state, tasks["check"], tasks["refresh_gold"]) == ("failed", "failed", "success")
    assert read_taxpayers(airflow, 2023) == 7777
    assert read_taxpayers(airflow, 2011) == count_taxpayers(3, 2011)

    airflow_page.goto(f"/dags/mef_irpef/runs/{run_id}/tasks/check")
    airflow_page.get_by_text("mef_irpef 2011").first.wait_for()
    assert "9 of 24 territories" in airflow_page.inner_text("body")
    log = client.get(f"dags/mef_irpef/dagRuns/{run_id}/taskInstances/check/logs/1")["content"]
    assert not [line for line in log if "error_detail" in line]

    assert run(client, "mef_irpef")[1] == "success"
    assert read_taxpayers(airflow, 2023) == old


def test_a_failed_download_fails_the_run_even_with_nothing_to_process(client):
    _, state, tasks = run(client, "mef_irpef", year=2005, replay=True)
    assert (state, tasks["download"], tasks["refresh_gold"]) == ("failed", "failed", "skipped")


def test_a_lost_database_connection_is_retried(airflow, client):
    cut = (
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
        " WHERE datname = current_database() AND wait_event = 'advisory'"
    )
    dag = "dpc_zone_sismiche"
    with open_lake(airflow.settings) as lake, lake.lock(dag):
        run_id = client.trigger(dag)
        wait_until(lambda: fetch_value(lake.db, cut))
    wait_until(lambda: read_task_states(client, dag, run_id)["download"] != "running")
    assert read_task_states(client, dag, run_id)["download"] == "up_for_retry"
    assert client.wait_for_run(dag, run_id, timeout_s=300)["state"] == "success"


def test_a_viewer_can_look_but_not_trigger_and_a_stranger_cannot_look(airflow):
    viewer = airflow.log_in("viewer")
    assert viewer.get("dags/mef_irpef")["dag_id"] == "mef_irpef"
    with pytest.raises(requests.HTTPError, match="403"):
        viewer.trigger("mef_irpef")
    assert requests.get(f"{airflow.address}/api/v2/dags", timeout=60).status_code == 401


def test_airflow_listens_on_one_loopback_port_and_logs_no_secret(airflow):
    listening = {
        f"http://{connection.laddr.ip}:{connection.laddr.port}"
        for process in processes.list_processes(airflow.home)
        if process.pid in {int(path.read_text()) for path in airflow.home.glob("*.pid")}
        for connection in process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    }
    assert listening == {airflow.address}
    assert airflow.address.startswith("http://127.0.0.1:")
    logs = "".join(path.read_text() for path in airflow.home.rglob("*.log"))
    secrets = [path.read_text() for path in (airflow.settings.data / "secrets").iterdir()]
    assert not [s for s in (*secrets, *list_passwords(airflow.settings).values()) if s in logs]


def test_up_changes_nothing_while_all_runs_and_repairs_a_killed_scheduler(airflow, client):
    def read_scheduler_id():
        return int((airflow.home / "scheduler.pid").read_text())

    first = read_scheduler_id()
    AirflowServer(airflow.settings).start()
    assert read_scheduler_id() == first

    psutil.Process(first).kill()
    wait_until(lambda: not airflow.is_up())
    before = processes.list_processes(airflow.home)
    airflow.start()
    assert not set(before) & set(processes.list_processes(airflow.home))
    assert run(airflow.log_in(), "istat_censimento_2011")[1] == "success"
