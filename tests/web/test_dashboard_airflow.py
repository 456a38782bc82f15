"""The dashboard in a real Airflow and a browser: on the real files if at hand, or the sample."""

import csv
import shutil
from dataclasses import replace

import pytest
import requests

from mapslake.airflow.configuration import list_passwords
from mapslake.airflow.server import AirflowServer
from mapslake.demo.sample import IRPEF
from mapslake.lake import open_lake
from mapslake.registry.load import Registry
from mapslake.resources import BUNDLED
from tests.conftest import SHARED
from tests.support import query, run

pytestmark = pytest.mark.services

NAME = IRPEF.format(year=2023, extension="csv")


@pytest.fixture(scope="module")
def foundation(request):
    is_real = (SHARED / "data").is_dir()
    return request.getfixturevalue("real_foundation" if is_real else "sample_foundation")


@pytest.fixture(scope="module")
def airflow(copy_lake, foundation, tmp_path_factory):
    """Its lake got a file that was cut short, and every dataset's DAG is paused."""
    folder = tmp_path_factory.mktemp("steward")
    lines = (foundation.mirror / "mef" / NAME).read_bytes().splitlines(keepends=True)
    (folder / "mirror/mef").mkdir(parents=True)
    (folder / "mirror/mef" / NAME).write_bytes(b"".join(lines[: len(lines) // 2]))
    shutil.copytree(BUNDLED / "registry", folder / "registry")
    for path in Registry(replace(foundation, registry=folder / "registry")).paths.values():
        path.write_bytes(path.read_bytes().replace(b"\nactive: true", b""))
    with copy_lake(foundation) as settings:
        settings = replace(settings, mirror=folder / "mirror", registry=folder / "registry")
        with open_lake(settings) as lake:
            assert run(lake, "mef_irpef")
        server = AirflowServer(settings)
        try:
            with pytest.MonkeyPatch.context() as patch:  # Parsing the registry once is enough.
                patch.setenv("AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL", "3600")
                server.start()
            yield server
        finally:
            server.stop()


def test_a_steward_mends_a_failed_dataset_approves_it_and_extracts_it(
    airflow, airflow_page, foundation
):
    good = foundation.mirror / "mef" / NAME
    airflow_page.get_by_role("link", name="Lake", exact=True).click()
    page = airflow_page.frame_locator("iframe")
    page.locator("#attention").get_by_role("link", name="mef_irpef").click()
    assert "coverage" in page.locator(".notice.bad").first.inner_text().lower()

    page.get_by_label("Files").set_input_files(good)
    page.get_by_role("button", name="Upload").click()
    page.locator("#run").get_by_text("success").wait_for(timeout=600_000)
    assert page.locator("#quality").inner_text() == "validato"
    assert page.locator(".notice.bad").count() == 0

    page.get_by_role("link", name="Release").press("Enter")
    page.get_by_role("button", name="Review").press("Enter")
    reviewed = page.locator("input[name=release]").input_value()
    page.get_by_role("button", name="Approve").press("Enter")
    page.get_by_text("The release is approved.").wait_for()
    with open_lake(airflow.settings) as lake:
        approved = query(lake, "SELECT release_hash, decided_by FROM datastore.approved_releases")
    assert approved == [(reviewed, "admin")]

    page.get_by_role("link", name="Extract").click()
    page.get_by_label("Taxpayers (persons)").check()
    page.get_by_role("button", name="Preview").click()
    with airflow_page.expect_download() as download:
        page.get_by_role("link", name="Download .csv").click()
    with download.value.path().open(encoding="utf-8") as file:
        extracted = sum(int(row["contribuenti"] or 0) for row in csv.DictReader(file))
    with good.open(encoding="cp1252") as file:
        rows = [
            row for row in csv.DictReader(file, delimiter=";") if int(row["Codice Istat Comune"])
        ]
    assert extracted == sum(int(row["Numero contribuenti"]) for row in rows)

    page.get_by_role("link", name="Datasets").click()
    page.locator("#datasets").get_by_role("link", name="mef_irpef", exact=True).click()
    page.get_by_role("link", name="DAG").click()
    airflow_page.wait_for_url("**/dags/mef_irpef")
    client = airflow.log_in()
    assert client.get("dags/mef_irpef")["scheduling_state"] in ("draining", "paused")
    assert client.get("dags/mef_irpef/dagRuns")["total_entries"] == 1


def test_airflows_roles_hold_and_a_foreign_form_is_refused(airflow):
    def ask(user, method, path, origin=airflow.address):
        with requests.Session() as session:
            session.trust_env = False
            if password := list_passwords(airflow.settings).get(user):
                login = {"username": user, "password": password}
                user = session.post(f"{airflow.address}/auth/token", json=login).json()[
                    "access_token"
                ]
            headers = {"Origin": origin, "Cookie": f"_token={user}" if user else ""}
            address = f"{airflow.address}/mapslake/{path}"
            return session.request(
                method, address, headers=headers, allow_redirects=False
            ).status_code

    for path in ("", "datasets/mef_irpef", "extract", "static/dashboard.css"):
        assert [ask(user, "GET", path) for user in ("", "made-up", "viewer")] == [401, 401, 200]
    for action in ("run", "upload", "review", "decide"):
        path = f"datasets/mef_irpef/{action}"
        assert [ask(user, "POST", path) for user in ("", "viewer")] == [401, 403]
        assert ask("admin", "POST", path, origin="http://elsewhere.example") == 403
