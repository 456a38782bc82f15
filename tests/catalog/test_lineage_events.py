import hashlib
import json
import subprocess
import sys

import pytest

from mapslake.catalog.lineage.publication import announce_package
from mapslake.lake import open_lake
from mapslake.pipeline.catalogue import sync_catalogues
from mapslake.pipeline.foundation import run_foundation
from mapslake.pipeline.report import Request
from mapslake.pipeline.stages import STAGES
from tests.catalog.lineage_support import (
    TOKEN,
    Receiver,
    add_dogs,
    configure,
    trace_column,
    validate_event,
    write_dogs,
)
from tests.support import environment_of, query, run

IRPEF = "Redditi_e_principali_variabili_IRPEF_su_base_comunale_CSV_2023"


def send_to(lake, receiver):
    return configure(lake, openlineage_url=receiver.url, openlineage_token=TOKEN)


@pytest.fixture(scope="module")
def irpef(copy_lake, real_foundation):
    """The receiver of a run on the ministry's real file."""
    with (
        copy_lake(real_foundation) as settings,
        open_lake(settings) as lake,
        Receiver().running() as receiver,
    ):
        assert not run(send_to(lake, receiver), "mef_irpef", year=2023)
    return receiver


@pytest.fixture
def receiver():
    with Receiver().running() as receiver:
        yield receiver


@pytest.fixture
def dogs(sample_lake, tmp_path, receiver):
    write_dogs(tmp_path, 2023, 5, 7)
    write_dogs(tmp_path, 2024, 6, 8)
    return send_to(add_dogs(sample_lake, tmp_path), receiver)


def test_every_stage_starts_and_completes_within_its_run_in_valid_events(irpef, shared):
    stages = [(f"mef_irpef.{stage}", state) for stage in STAGES for state in ("START", "COMPLETE")]
    found = [(event["job"]["name"], event["eventType"]) for event in irpef.events]
    assert found == [("mef_irpef", "START"), *stages, ("mef_irpef", "COMPLETE")]
    assert len({event["run"]["runId"] for event in irpef.events}) == len(STAGES) + 1
    parents = {event["run"]["facets"]["parent"]["run"]["runId"] for event in irpef.events[1:-1]}
    assert parents == {irpef.events[0]["run"]["runId"]}
    for event in irpef.events:
        validate_event(shared, event)


def test_a_gold_column_leads_back_to_the_ministrys_address(irpef):
    (gold,), (silver,), (bronze,), (source,) = trace_column(
        irpef.events, ".gold.mef_irpef", "contribuenti"
    )
    assert silver[1].endswith(".silver.mef_irpef") and silver[0] == gold[0]
    assert bronze[0] == "file" and "/bronze/mef/2023/" in bronze[1]
    assert (source[0], source[2]) == ("https://www1.finanze.gov.it", "Numero contribuenti")
    assert source[1].endswith(f"{IRPEF}.zip")


def test_events_carry_the_files_hash_its_rows_and_its_checks(irpef, shared):
    (file,) = irpef.find("mef_irpef.check", "COMPLETE")[0]["inputs"]
    content = (shared / "data" / "mef" / f"{IRPEF}.csv").read_bytes()
    assert file["facets"]["version"]["datasetVersion"] == hashlib.sha256(content).hexdigest()
    assert file["inputFacets"]["inputStatistics"]["rowCount"] == len(content.splitlines()) - 1
    checks = {a["name"]: a for a in file["inputFacets"]["dataQualityAssertions"]["assertions"]}
    assert checks["Coverage"]["success"]
    assert checks["contribuenti is at least 0"]["column"] == "Numero contribuenti"
    (silver,) = irpef.find("mef_irpef.upsert_silver", "COMPLETE")[0]["outputs"]
    assert silver["outputFacets"]["outputStatistics"]["rowCount"] == 7896


def test_a_failed_check_sends_fail_and_its_batch_leads_nowhere(dogs, receiver, tmp_path, shared):
    write_dogs(tmp_path, 2024, -6, "Mario Rossi")
    assert "Mario Rossi" in run(dogs, "pets_dogs")
    (failure,) = receiver.find("pets_dogs.check", "FAIL")
    assert not failure["outputs"] and receiver.find("pets_dogs", "FAIL")
    validate_event(shared, failure)
    (bad,) = [file for file in failure["inputs"] if "/2024/" in file["name"]]
    assert not all(a["success"] for a in bad["inputFacets"]["dataQualityAssertions"]["assertions"])
    _, _, files, addresses = trace_column(receiver.events, ".gold.pets_dogs", "dogs")
    assert len(files) == 1
    assert addresses == [("https://example.org", "dogs_2023.csv?api_key=***", "N. dogs")]
    sent = json.dumps(receiver.events)
    assert not [secret for secret in ("hunter2", TOKEN, "Mario", "keeper") if secret in sent]


def test_an_idle_run_claims_no_output_and_an_upload_no_address(dogs, receiver, tmp_path):
    assert not run(dogs, "pets_dogs")
    receiver.events.clear()
    assert not run(dogs, "pets_dogs")
    assert len(receiver.events) == 4 and not any(event["outputs"] for event in receiver.events)
    write_dogs(tmp_path, 2024, 1, 2)
    assert not run(dogs, "pets_dogs", tmp_path / "mirror/pets/dogs_2024.csv", year=2024)
    assert trace_column(receiver.events, ".gold.pets_dogs", "dogs")[-1][0][0] == "file"


def test_the_territories_lead_back_to_their_files(sample_lake, receiver, shared):
    assert not run_foundation(send_to(sample_lake, receiver), Request(replay=True)).failures
    _, files = trace_column(receiver.events, ".silver.territory_relationships", "event_date")
    assert all("variazioni" in name for _, name, _ in files)
    validate_event(shared, receiver.find("foundation.build", "COMPLETE")[0])


@pytest.mark.parametrize("fault", ["down", "trickling", "refusing"])
def test_a_faulty_receiver_is_asked_once_and_later_gets_every_event(dogs, receiver, fault, caplog):
    receiver.fault = fault
    assert not run(dogs, "pets_dogs")
    assert query(dogs, "SELECT sum(dogs) FROM gold.pets_dogs") == [(26,)]
    assert len(receiver.requests) == 1
    ((message,),) = query(dogs, "SELECT message FROM quality.catalog_faults")
    assert receiver.url in message and TOKEN not in message + caplog.text

    receiver.fault = None
    assert not sync_catalogues(dogs).failures
    assert len(receiver.events) == 2 * len(STAGES) + 2
    assert receiver.events == sorted(receiver.events, key=lambda event: event["eventTime"])
    assert not query(dogs, "SELECT FROM quality.catalog_faults")


def test_with_nothing_configured_a_run_imports_no_lineage(sample_lake):
    assert not run(sample_lake, "dpc_zone_sismiche")
    command = [sys.executable, "-X", "importtime", "-m", "mapslake", "run", "dpc_zone_sismiche"]
    result = subprocess.run(
        command, env=environment_of(sample_lake.settings), capture_output=True, text=True
    )
    assert "nothing new" in result.stderr and "mapslake.pipeline.tracing" in result.stderr
    assert not [
        name for name in ("catalog.lineage", "openlineage", "requests") if name in result.stderr
    ]
    assert not query(
        sample_lake, "SELECT FROM private.lineage_outbox UNION SELECT FROM private.stage_runs"
    )


def test_a_package_sent_outside_a_run_continues_the_columns_path(dogs, receiver, shared):
    assert not run(dogs, "pets_dogs")
    save = "INSERT INTO datastore.ckan_packages VALUES ('pets_dogs', '', 'abc', %s)"
    dogs.db.execute(save, ["https://ckan.example.org/dataset/pets_dogs"])
    announce_package(dogs, "pets_dogs")
    validate_event(shared, receiver.events[-2])
    assert receiver.events[-2]["outputs"][0]["facets"]["version"]["datasetVersion"] == "abc"
    package, *_, addresses = trace_column(receiver.events, "dataset/pets_dogs", "dogs")
    assert package == [("https://ckan.example.org", "dataset/pets_dogs", "dogs")]
    assert {namespace for namespace, _, _ in addresses} == {"https://example.org"}
