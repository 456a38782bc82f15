"""The marts through the API: live for a trusted caller, and as approved for anybody else."""

import pytest
from fastapi.testclient import TestClient

from mapslake.catalog.releases.decisions import approve_release
from mapslake.catalog.releases.review import review_release
from mapslake.catalog.releases.tables import find_table
from mapslake.lake import open_lake
from mapslake.marts.store import read_sources
from mapslake.registry.load import Registry
from mapslake.web.api.app import build_app
from mapslake.web.api.backend import open_backend
from tests.marts.conftest import CITY, VILLAGE, built  # noqa: F401


@pytest.fixture(scope="module")
def served(copy_lake, built):  # noqa: F811
    with (
        copy_lake(built) as settings,
        open_lake(settings) as lake,
        open_backend(settings) as backend,
    ):
        apps = (build_app(backend, is_local=is_local) for is_local in (True, False))
        yield lake, *(TestClient(app, "http://localhost/api/v1") for app in apps)


def approve(lake, mart):
    table = find_table(Registry(lake.settings), mart, read_sources(lake.db, mart))
    release = review_release(lake, table, None).release
    return approve_release(lake, table, release, "Ada", "Compared with the sources").release


def test_a_comune_shows_the_public_only_the_figures_that_were_approved(served):
    lake, local, public = served
    assert local.get("comuni/801001").json()["popolazione"] == 300_000
    assert public.get(f"comuni/{CITY}").status_code == 404
    approve(lake, "comuni_anagrafica")
    plain = public.get("comuni/801001").json()
    assert plain["codice_istat"] == CITY and "popolazione" not in plain
    release = approve(lake, "comuni_aggregati")
    lake.db.execute("UPDATE gold.comuni_aggregati SET popolazione = 1")
    frozen = public.get("comuni/801001").json()
    assert (frozen["popolazione"], frozen["release"]) == (300_000, release.hash)
    assert frozen["superficie_kmq"] == local.get("comuni/801001").json()["superficie_kmq"] == 20
    assert local.get("comuni/801001").json()["popolazione"] == 1
    found = public.get("comuni?point=12.175,39.775&provincia=XF&format=geojson").json()
    assert [feature["id"] for feature in found["features"]] == [VILLAGE]


def test_attractors_are_filtered_by_level_and_wait_for_approval(served):
    lake, local, public = served
    (city,) = local.get("attractors?level=metropolitan").json()["items"]
    assert city["codice_istat"] == CITY and "isochrone_60min" not in city
    assert public.get("attractors").status_code == 404
    approve(lake, "dls_attractors")
    path = f"attractors?cluster_id={city['cluster_id']}"
    live, frozen = (client.get(path).json()["items"] for client in (local, public))
    assert frozen == live and CITY in frozen[0]["comuni_raggiungibili_60min"]
    assert "dls_attractors" in local.get("datasets?q=dls").text
