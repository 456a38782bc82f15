"""A server that is down, slow, empty or lossy: only the double can be made so."""

import shutil

import pytest

from mapslake.pipeline.catalogue import sync_catalogues
from mapslake.pipeline.plan import plan_run, run_plan
from mapslake.pipeline.report import Request
from mapslake.resources import BUNDLED
from mapslake.settings import Settings
from tests.catalog.lineage_support import SPEC, TOKEN, add_dogs, configure, write_dogs
from tests.catalog.openmetadata_double.server import OpenMetadataDouble
from tests.support import query, run

FAULTS = "SELECT dataset, message FROM quality.catalog_faults ORDER BY 1"


@pytest.fixture
def double(shared):
    with OpenMetadataDouble(shared).running() as double:
        yield double


@pytest.fixture
def lake(sample_lake, double, tmp_path, monkeypatch):
    """Its registry has the dogs and one file of the foundation, which keeps a full sync short."""
    write_dogs(tmp_path, 2023, 5, 7)
    write_dogs(tmp_path, 2024, 6, 8)
    lake = add_dogs(sample_lake, tmp_path)
    shutil.copytree(BUNDLED / "registry/istat", tmp_path / "registry/istat", ignore=ignore_others)
    monkeypatch.setattr(Settings, "registries", [tmp_path / "registry"])
    monkeypatch.setattr("mapslake.catalog.lineage.graph.read_marts", lambda registries: {})
    return configure(lake, openmetadata_url=f"{double.url}/api/", openmetadata_token=TOKEN)


def ignore_others(_, names):
    return [name for name in names if not name.startswith(("_", "territori_variazioni."))]


def find_gold(double):
    return next(
        t for n, t in double.store.entities["tables"].items() if n.endswith("gold.pets_dogs")
    )


def count_edges_into_gold(double):
    return sum(end == find_gold(double)["id"] for _, end in double.lineage.edges)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("down", "cannot be reached"),
        ("refusing", "refuses the token"),
        ("a web page", "does not answer as"),
    ],
)
def test_data_loads_the_fault_shows_and_the_next_run_repairs(lake, double, fault, cause, caplog):
    double.fault = fault
    assert not run(lake, "pets_dogs")
    assert query(lake, "SELECT sum(dogs) FROM gold.pets_dogs") == [(26,)]
    ((dataset, message),) = query(lake, FAULTS)
    assert dataset == "pets_dogs" and cause in message and TOKEN not in message + caplog.text
    assert len(double.requests) == 1
    assert cause in str(sync_catalogues(lake).failures[0])

    double.fault = None
    assert not run(lake, "pets_dogs")
    assert count_edges_into_gold(double) == 4 and not query(lake, FAULTS)
    double.requests.clear()
    assert not run(lake, "pets_dogs")
    assert not double.requests


def test_the_datasets_of_one_run_share_one_wait_for_a_silent_server(lake, double, tmp_path):
    add_dogs(lake, tmp_path, SPEC, "more")
    double.fault = "silent"
    assert not run_plan(
        lake.settings, plan_run(lake.settings, ["pets_dogs", "pets_more"], Request())
    )
    assert len(double.requests) == 1
    assert [dataset for dataset, _ in query(lake, FAULTS)] == ["pets_dogs", "pets_more"]
    double.fault = None
    assert not sync_catalogues(lake).failures and not query(lake, FAULTS)


def test_sync_fills_an_emptied_server_with_the_stewards_texts_and_then_only_reads(lake, double):
    assert not run(lake, "pets_dogs")
    find_gold(double)["description"] = "By a steward"
    assert not sync_catalogues(lake).failures
    before = {name: set(entities) for name, entities in double.store.entities.items()}
    edge_count = len(double.lineage.edges)

    double.empty()
    double.has_event_endpoint = False
    assert not sync_catalogues(lake).failures
    assert {name: set(entities) for name, entities in double.store.entities.items()} == before
    assert len(double.lineage.edges) == edge_count
    assert find_gold(double)["description"] == "By a steward"
    (profile,) = double.series[find_gold(double)["id"]].values()
    assert query(lake, "SELECT count(*) FROM gold.pets_dogs") == [(profile["rowCount"],)]

    double.requests.clear()
    assert not sync_catalogues(lake).failures
    assert not [path for method, path, _ in double.requests if method in ("PUT", "PATCH", "DELETE")]


def test_events_reach_our_own_tables_and_rest_adds_only_the_edges_that_they_lose(lake, double):
    assert not run(configure(lake, openlineage_namespace="other"), "pets_dogs")
    double.lineage.edges.clear()
    assert not sync_catalogues(lake).failures
    tables = double.store.entities["tables"]
    own = {table["id"] for name, table in tables.items() if name.startswith("mapslake.")}
    for (start, end), details in double.lineage.edges.items():
        assert (details["source"] == "OpenLineage") == (start in own and end in own)
    others = {table["id"] for table in tables.values()} - own
    assert others and not others & {end for edge in double.lineage.edges for end in edge}


def test_columns_that_the_server_drops_in_silence_are_a_fault(lake, double):
    double.lineage.drops_columns = True
    assert not run(lake, "pets_dogs")
    assert "did not keep all of it" in query(lake, FAULTS)[0][1]


def test_no_cell_and_no_unread_column_reaches_the_server(lake, double, tmp_path):
    write_dogs(tmp_path, 2024, "Mario Rossi", 8)
    assert "Mario Rossi" in run(add_dogs(lake, tmp_path, SPEC + "privacy: personal\n"), "pets_dogs")
    sent = str(double.requests)
    assert "Privacy.personale" in sent and "Failed" in sent
    assert not [word for word in ("Mario", "keeper", "hunter2", TOKEN) if word in sent]
