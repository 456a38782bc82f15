"""Events that Airflow's own provider sends from real runs, on the sample."""

import json
import time
from dataclasses import replace

import pytest

from mapslake.airflow.server import AirflowServer
from mapslake.demo.sample import IRPEF, write_sample
from mapslake.demo.taxes import count_taxpayers
from mapslake.lake import open_lake
from mapslake.pipeline.stages import STAGES
from tests.catalog.lineage_support import TOKEN, Receiver, trace_column, validate_event
from tests.catalog.openmetadata_double.server import OpenMetadataDouble
from tests.support import query, run

pytestmark = pytest.mark.services


@pytest.fixture(scope="module")
def receiver():
    with Receiver().running() as receiver:
        yield receiver


@pytest.fixture(scope="module")
def double(shared):
    with OpenMetadataDouble(shared).running() as double:
        yield double


@pytest.fixture(scope="module")
def traced(airflow, receiver, double):
    """The shared Airflow, restarted with both servers for this module."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPENLINEAGE_URL", receiver.url)
        patch.setenv("OPENLINEAGE_API_KEY", TOKEN)
        patch.setenv("MAPSLAKE_OPENMETADATA_URL", double.url)
        patch.setenv("MAPSLAKE_OPENMETADATA_TOKEN", TOKEN)
        server = AirflowServer(replace(airflow.settings, openlineage_url=receiver.url))
        server.start()
    yield server
    server.stop()
    write_sample(airflow.settings.mirror)
    with open_lake(airflow.settings) as lake:
        assert not run(lake, "mef_irpef")
    airflow.start()


def run_dag(airflow, dag, **form):
    client = airflow.log_in()
    return client.wait_for_run(dag, client.trigger(dag, **form), timeout_s=600)["state"]


def revise_taxpayers(airflow, text):
    write_sample(airflow.settings.mirror)
    path = airflow.settings.mirror / "mef" / IRPEF.format(year=2023, extension="csv")
    old = b"Esempiolandia;%d;" % count_taxpayers(3, 2023)
    path.write_bytes(path.read_bytes().replace(old, b"Esempiolandia;%s;" % text))


def wait_for(receiver, job, state):
    """The scheduler sends a run's last event a moment after the run has ended."""
    for _ in range(240):
        if events := receiver.find(job, state):
            return events
        time.sleep(0.5)
    pytest.fail(f"no {state} event of {job}")


def test_events_are_valid_and_lead_from_the_ministrys_file_to_gold(
    traced, receiver, double, shared
):
    revise_taxpayers(traced, b"%d" % (count_taxpayers(3, 2023) + 1))
    assert run_dag(traced, "mef_irpef", year=2023) == "success"
    wait_for(receiver, "mef_irpef", "COMPLETE")
    for event in list(receiver.events):
        validate_event(shared, event)
        assert "apache/airflow" in event["producer"]
    for stage in STAGES:
        assert receiver.find(f"mef_irpef.{stage}", "START")
        assert receiver.find(f"mef_irpef.{stage}", "COMPLETE")
    _, (silver,), files, (source,) = trace_column(
        receiver.events, ".gold.mef_irpef", "contribuenti"
    )
    assert silver[1].endswith(".silver.mef_irpef")
    assert any("/bronze/mef/2023/" in name for _, name, _ in files)
    assert (source[0], source[2]) == ("https://www1.finanze.gov.it", "Numero contribuenti")
    assert "mapslake.mapslake.gold.mef_irpef" in double.store.entities["tables"]


def test_a_failure_during_an_outage_arrives_with_the_next_sync(traced, receiver, double, shared):
    receiver.fault = double.fault = "silent"
    receiver.events.clear()
    revise_taxpayers(traced, b"Mario Rossi")
    assert run_dag(traced, "mef_irpef", year=2023) == "failed"
    faults = "SELECT DISTINCT catalog FROM quality.catalog_faults ORDER BY 1"
    with open_lake(traced.settings) as lake:
        assert query(lake, faults) == [("openlineage",), ("openmetadata",)]
        receiver.fault = double.fault = None
        assert run_dag(traced, "catalog_sync") == "success"
        assert not query(lake, faults)
    (failure,) = wait_for(receiver, "mef_irpef.check", "FAIL")
    validate_event(shared, failure)
    assert failure["inputs"] and not failure["outputs"]
    assert not trace_column(receiver.events, ".silver.mef_irpef", "contribuenti")
    assert "Mario" not in json.dumps(receiver.events)


def test_the_token_is_in_no_log_event_or_task(traced, receiver):
    tasks = traced.log_in().get("dags/openmetadata_crawler/tasks")["tasks"]
    assert [task["template_fields"] for task in tasks] == [[], []]
    logs = "".join(path.read_text() for path in traced.home.rglob("*.log"))
    assert "OpenLineage" in logs
    assert (
        TOKEN not in logs + json.dumps(receiver.events) + (traced.home / "airflow.cfg").read_text()
    )
