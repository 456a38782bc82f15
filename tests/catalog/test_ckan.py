"""Publication, against a real CKAN 2.11."""

import csv
import hashlib
import uuid

import pytest
import requests

from mapslake.catalog import remote
from mapslake.catalog.ckan.client import CkanClient, UnavailableError
from mapslake.catalog.ckan.sync import sync_ckan
from mapslake.catalog.releases.decisions import withdraw_release
from mapslake.catalog.releases.files import read_file
from tests.catalog.ckan_server import HOLDER_CODE, start_ckan
from tests.catalog.releases_support import Desk, read_column
from tests.support import run

pytestmark = pytest.mark.services


@pytest.fixture(scope="module")
def ckan(tmp_path_factory, server):
    with start_ckan(tmp_path_factory.mktemp("ckan"), server) as ckan:
        yield ckan


@pytest.fixture(autouse=True)
def patient_runs(monkeypatch):
    monkeypatch.setattr(remote, "find_allowance", lambda *_: 120)  # The machine may be busy.


@pytest.fixture
def desk(ckan, sample_lake, tmp_path):
    desk = Desk(sample_lake, tmp_path, f"test_{uuid.uuid4().hex[:8]}")
    desk.configure(ckan_url=ckan.url, ckan_token=ckan.editor_token)
    desk.deliver([10, 20, 30], notes=["=1+1", "b", "c"])
    return desk


def publish(desk):
    release = desk.approve()
    assert sync_ckan(desk.lake) == {}
    return release


def list_resources(ckan, name):
    return {each["name"]: each for each in ckan.call("package_show", id=name)["resources"]}


def download(ckan, name, resource="Data (CSV)"):
    response = requests.get(list_resources(ckan, name)[resource]["url"])
    assert response.ok
    return response.content


def read_preview(ckan, name):
    resource = list_resources(ckan, name)["Preview"]["id"]
    return ckan.call("datastore_search", resource_id=resource, limit=2000)["records"]


def add_notes(ckan, name):
    fields = {"package_id": name, "name": "Notes", "description": "By hand", "format": "TXT"}
    ckan.call("resource_create", ckan.editor_token, {"upload": ("notes.txt", b"mine")}, **fields)


def test_ckan_holds_the_approved_release_and_nothing_else(ckan, desk):
    assert sync_ckan(desk.lake) == {}
    assert ckan.post("package_show", ckan.admin_token, id=desk.name).status_code == 404

    release = publish(desk)
    desk.deliver([11, 20, 30])
    assert sync_ckan(desk.lake) == {}
    content = download(ckan, desk.name)
    assert hashlib.sha256(content).hexdigest() == release.hash
    assert read_column(content, "valore") == ["10", "20", "30"]
    parquet = download(ckan, desk.name, "Data (Parquet)")
    assert parquet == read_file(desk.lake.storage, release, "parquet")
    assert "'=Value" in read_column(download(ckan, desk.name, "Codebook"), "description")
    assert read_column(download(ckan, desk.name, "Provenance"), "file") == ["file.csv"]
    row = next(r for r in read_preview(ckan, desk.name) if r["codice_istat"] == desk.codes[0])
    assert (row["valore"], row["nota"]) == (10, "'=1+1")
    page = requests.get(f"{ckan.url}/dataset/{desk.name}")
    assert page.ok and "*figures* &lt;b&gt;for tests" in page.text


def test_a_repeat_changes_nothing_and_a_new_release_keeps_what_people_added(ckan, desk):
    publish(desk)
    add_notes(ckan, desk.name)
    ckan.call("package_patch", ckan.editor_token, id=desk.name, tags=[{"name": "by hand"}])
    before = ckan.call("package_show", id=desk.name)
    desk.lake.db.execute("DELETE FROM datastore.ckan_packages")
    assert sync_ckan(desk.lake) == {}
    assert ckan.call("package_show", id=desk.name) == before

    desk.deliver([11, 20, 30])
    publish(desk)
    after = ckan.call("package_show", id=desk.name)
    assert [r["url"] for r in after["resources"]] == [r["url"] for r in before["resources"]]
    assert after["tags"] == before["tags"]
    assert download(ckan, desk.name, "Notes") == b"mine"
    assert read_column(download(ckan, desk.name), "valore") == ["11", "20", "30"]
    assert 11 in [row["valore"] for row in read_preview(ckan, desk.name)]


def test_a_publication_cut_at_every_write_is_completed(ckan, desk, monkeypatch):
    release, call, cuts = desk.approve(), CkanClient.call, []

    def lose_the_answer(self, action, *files, **fields):
        result = call(self, action, *files, **fields)
        if action.endswith(("create", "revise")):
            cuts.append(action)
            raise UnavailableError("Cut.")
        return result

    monkeypatch.setattr(CkanClient, "call", lose_the_answer)
    assert sync_ckan(desk.lake) == {desk.name: "Cut."}
    assert ckan.post("package_show", id=desk.name).status_code == 403
    for _ in range(4):
        desk.run_idle()
    assert (len(cuts), len(set(cuts)), desk.faults) == (4, 4, "")
    assert len(list_resources(ckan, desk.name)) == 5
    assert len(read_preview(ckan, desk.name)) == min(release.row_count, 200)


def test_a_refused_token_is_visible_and_an_idle_run_repairs_it(ckan, desk):
    desk.write_spec(publish="auto")
    for values in ([11, 20, 30], [12, 20, 30]):  # A first publication, then an update.
        desk.configure(ckan_token="wrong-token")
        desk.deliver(values)
        assert "MAPSLAKE_CKAN_TOKEN" in desk.faults
        desk.configure(ckan_token=ckan.editor_token)
        desk.run_idle()
        assert desk.faults == ""
        assert read_column(download(ckan, desk.name), "valore") == list(map(str, values))


def test_withdrawal_or_a_personal_tag_closes_every_door(ckan, desk):
    publish(desk)
    resources = list_resources(ckan, desk.name)

    def is_public():
        doors = {
            ckan.post("package_show", id=desk.name).ok,
            requests.get(resources["Data (CSV)"]["url"], allow_redirects=False).status_code == 200,
            ckan.post("datastore_search", resource_id=resources["Preview"]["id"]).ok,
            desk.name in requests.get(f"{ckan.url}/catalog.ttl").text,
        }
        assert len(doors) == 1
        return doors.pop()

    withdraw_release(desk.lake, desk.name, "Bea", "A misprint")
    assert sync_ckan(desk.lake) == {}
    assert not is_public()
    publish(desk)
    assert is_public()
    desk.write_spec(privacy="personal")
    desk.run_idle()
    assert not is_public()


def test_a_retraction_takes_the_package_down(ckan, desk):
    publish(desk)
    assert not desk.retract().failures
    assert ckan.call("package_show", ckan.admin_token, id=desk.name)["private"]


def test_what_a_person_hid_stays_hidden_until_it_is_approved_again(ckan, desk):
    publish(desk)
    ckan.call("package_delete", ckan.editor_token, id=desk.name)
    assert "Somebody hid it" in sync_ckan(desk.lake)[desk.name]
    assert ckan.post("package_show", id=desk.name).status_code == 403
    withdraw_release(desk.lake, desk.name, "Bea", "Hidden in CKAN")
    assert sync_ckan(desk.lake) == {}
    hidden = ckan.call("package_show", ckan.editor_token, id=desk.name)
    assert sync_ckan(desk.lake) == {}
    assert ckan.call("package_show", ckan.editor_token, id=desk.name) == hidden
    publish(desk)
    assert read_column(download(ckan, desk.name), "valore") == ["10", "20", "30"]


def test_a_stewards_descriptions_flow_on(ckan, desk):
    release = publish(desk)
    desk.lake.db.execute(
        "INSERT INTO datastore.descriptions VALUES (%s, '', %s), (%s, 'valore', %s)",
        [desk.name, "Edited\r\ntable", desk.name, "Edited: 100% 'column'"],
    )
    desk.run_idle()
    package = ckan.call("package_show", id=desk.name)
    assert (package["notes"][:6], package["version"], desk.faults) == ("Edited", release.hash, "")
    assert b"Edited: 100% 'column'" in download(ckan, desk.name, "Codebook")
    assert sync_ckan(desk.lake) == {}
    assert ckan.call("package_show", id=desk.name) == package


def test_somebody_elses_dataset_of_that_name_is_left_alone(ckan, desk):
    fields = dict.fromkeys(("title", "notes", "theme", "frequency"), "theirs")
    fields |= {"name": desk.name, "owner_org": "maps", "private": True}
    theirs = ckan.call("package_create", ckan.editor_token, **fields)
    desk.approve()
    assert "did not make" in sync_ckan(desk.lake)[desk.name]
    after = ckan.call("package_show", ckan.editor_token, id=desk.name)
    assert after["metadata_modified"] == theirs["metadata_modified"]


def test_real_irpef_is_published_as_valid_dcat_ap_it(ckan, real_lake, shared, tmp_path):
    import pyshacl
    import rdflib

    desk = Desk(real_lake, tmp_path)
    desk.name = "mef_irpef"
    desk.configure(ckan_url=ckan.url, ckan_token=ckan.editor_token)
    assert run(desk.lake, desk.name, year=2023) == ""
    publish(desk)
    add_notes(ckan, desk.name)
    taxpayers = sum(map(int, read_column(download(ckan, desk.name), "contribuenti")))
    source = next((shared / "data" / "mef").glob("*_base_comunale_CSV_2023.csv"))
    rows = csv.DictReader(source.read_text(encoding="latin-1").splitlines(), delimiter=";")
    placed = [row for row in rows if row["Codice Istat Comune"].strip("0")]
    assert taxpayers == sum(int(row["Numero contribuenti"]) for row in placed)
    assert len(read_preview(ckan, desk.name)) == 200

    graph = rdflib.Graph().parse(data=requests.get(f"{ckan.url}/catalog.ttl").text)
    # Most of the Italian rules pass over a node that lacks its Italian class.
    italian = rdflib.Namespace("http://dati.gov.it/onto/dcatapit#")
    for name in ("Catalog", "Dataset", "Distribution"):
        nodes = set(graph.subjects(rdflib.RDF.type, rdflib.DCAT[name]))
        assert nodes and nodes == set(graph.subjects(rdflib.RDF.type, italian[name]))
    assert (None, rdflib.DCTERMS.identifier, rdflib.Literal(f"{HOLDER_CODE}:mef_irpef")) in graph
    contracts = shared / "contracts" / "dcat"
    rules = [path.read_text() for path in (contracts / "dcat-ap_it" / "rules").glob("*.rq")]
    assert len(rules) == 154
    assert [str(row.Message) for rule in rules for row in graph.query(rule)] == []
    for names in (["dcat-ap-SHACL.ttl"], ["shapes.ttl", "range.ttl"]):
        shapes = rdflib.Graph()
        for name in names:
            shapes.parse(contracts / "dcat-ap-3.0.1" / name)
        conforms, _, report = pyshacl.validate(graph, shacl_graph=shapes, inference="none")
        assert conforms, report
