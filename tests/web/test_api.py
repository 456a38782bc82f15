"""The API on the sample's fictional comuni, as on loopback and as on a public address."""

import hashlib
import io
import os
import re
import signal
import time

import psycopg
import pyarrow.parquet
import pytest
import requests
from fastapi.testclient import TestClient

from mapslake.catalog.releases.decisions import withdraw_release
from mapslake.demo.taxes import count_taxpayers
from mapslake.lake import open_lake
from mapslake.pipeline.report import Request
from mapslake.pipeline.run import run_dataset
from mapslake.registry.load import Registry
from mapslake.telemetry.tokens import create_token, revoke_tokens
from mapslake.web.api import backend as backends
from mapslake.web.api.app import build_app
from tests.catalog.releases_support import Desk
from tests.support import add_spec, run, start_cli

TAXPAYERS = "mef_irpef.contribuenti"
FEED = """
kind: telemetry
title: Sample flows
time: time
timezone: UTC
personal: [owner]
tags: {flow: {unit: L/s, max: 100}}
"""


@pytest.fixture(scope="module")
def desk(copy_lake, sample_foundation, tmp_path_factory):
    """`test_figures` has an approved release, and newer gold. `mef_irpef` has no release."""
    folder = tmp_path_factory.mktemp("api")
    with copy_lake(sample_foundation) as settings, open_lake(settings) as lake:
        desk = Desk(add_spec(lake, folder, FEED, "test/feed"), folder)
        assert not run(desk.lake, "mef_irpef")
        desk.deliver([11, 12, 13])
        desk.approve()
        desk.deliver([21, 22, 23], notes=("=1+1", "<script>", "c"))
        for project, values in (("north", (1.5, 2.5, 500, 4)), ("south", (7, 7, 8, 8))):
            rows = [f"2024-01-01 0{hour}:00,{value},Ada" for hour, value in enumerate(values)]
            (folder / "feed.csv").write_text("\n".join(["time,flow,owner", *rows]))
            request = Request(files=(folder / "feed.csv",), project=project)
            spec = Registry(desk.lake.settings).get("test_feed")
            run_dataset(desk.lake, spec, request).raise_failures()
        yield desk


@pytest.fixture(scope="module")
def backend(desk):
    with backends.open_backend(desk.lake.settings) as backend:
        yield backend


@pytest.fixture(scope="module")
def local(backend):
    return TestClient(build_app(backend, is_local=True), "http://127.0.0.1:8000/api/v1")


@pytest.fixture(scope="module")
def public(backend):
    return TestClient(build_app(backend, is_local=False), "http://lake.example/api/v1")


def bearing(token):
    return {"Authorization": f"Bearer {token}"}


def read(client, path, column=None, **options):
    reply = client.get(path, **options)
    assert reply.status_code == 200, reply.text
    return [item[column] for item in reply.json()["items"]] if column else reply.json()


def at_root(client, path):
    return str(client.base_url.join(path))


def test_an_old_code_leads_through_two_mergers_to_its_successor(local):
    for code in ("801001", "m801"):
        comune = read(local, f"comuni/{code}")
        assert (comune["codice_istat"], comune["sigla_provincia"]) == ("801014", "XF")
        assert comune["successor_of"]["denominazione_storica"] == "Borgo Esempio"
    assert read(local, "comuni/801014")["successor_of"] is None
    (history,) = read(local, "comuni/801013/history")["items"]
    assert [event["on_date"] for event in history["events"]] == ["2016-01-01", "2024-01-22"]


@pytest.mark.parametrize(
    ("query", "codes"),
    [
        ("name=BORGO finto", ["801007"]),
        ("name=castel esempio", ["801014"]),
        ("name=%25", []),
        ("point=12.175,39.775", ["801004"]),
        ("point=39.775,12.175", []),
        ("bbox=12.11,39.76,12.21,39.79", ["801004", "801005", "801014"]),
        ("provincia=xp&name=borgo", ["802007", "802001"]),
    ],
)
def test_comuni_are_found_by_name_point_and_box(local, query, codes):
    assert sorted(read(local, f"comuni?{query}", "codice_istat")) == sorted(codes)


def test_geojson_has_the_land_of_a_merged_comune(local):
    import shapely

    reply = local.get("comuni?name=tre valli&format=geojson")
    assert reply.headers["content-type"] == "application/geo+json"
    (feature,) = reply.json()["features"]
    shape = shapely.geometry.shape(feature["geometry"])
    assert shape.bounds == pytest.approx((12, 39.75, 12.15, 39.8))


def test_a_series_and_an_extract_add_up_the_predecessors(local):
    sums = [sum(count_taxpayers(plot, year) for plot in (0, 1, 2)) for year in (2011, 2018, 2023)]
    series = read(local, f"comuni/801002/series?variable={TAXPAYERS}")["items"]
    assert [row["contribuenti"] for row in series] == sums
    # The file of 2023 already names the merged comune.
    assert [row["contribuenti_status"] for row in series] == ["merged", "merged", "observed"]
    panel = f"extract?variables={TAXPAYERS}&codice_istat="
    assert read(local, f"{panel}801014", "contribuenti") == sums
    earlier = local.get(f"{panel}801002&geography=2011&years=2011&format=csv").text
    assert (
        earlier.splitlines()[1] == f"801002,Castel Esempio,2011,{count_taxpayers(1, 2011)},observed"
    )
    file = pyarrow.parquet.read_table(
        io.BytesIO(local.get(f"{panel}801014&format=parquet").content)
    )
    assert file["contribuenti"].to_pylist() == sums


def test_pages_hold_each_row_once(local):
    path, rows = "datasets/mef_irpef/rows?columns=contribuenti&years=2011,2023&limit=7", []
    while path:
        page = read(local, path)
        rows += [(row["codice_istat"], row["anno"]) for row in page["items"]]
        path = page["next"] and at_root(local, page["next"])
    assert rows == sorted(set(rows)) and len(rows) == page["total"] == 2 * 22


def test_an_etag_holds_until_the_figures_change(local, desk):
    path = f"extract?variables=test_figures&codice_istat={desk.codes[0]}"
    held = {"If-None-Match": local.get(path).headers["etag"]}
    unchanged = local.get(path, headers=held)
    assert (unchanged.status_code, unchanged.content) == (304, b"")
    desk.deliver([31, 22, 23], notes=("=1+1", "<script>", "c"))
    assert read(local, path, "valore", headers=held) == [31]
    assert ",'=1+1," in local.get(f"{path}&format=csv").text


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("comuni/999999", 404, "'999999'"),
        ("comuni?point=12,5,41,9", 400, "decimal point"),
        ("comuni?point=nan,1", 400, "longitude,latitude"),
        ("comuni?bbox=13,40,12,41", 400, "west must be less"),
        ("comuni?provincia=Fintonya", 400, "fintonia"),
        ("comuni?limit=10001", 422, "limit"),
        ("comuni?name=a%00", 400, "null"),
        (f"comuni?name={'a' * 16_000}", 414, "16,000"),
        ("comuni/801004/series?variable=mef_irpef.contribuent", 400, "'contribuenti'"),
        ("datasets/mef_irpf", 404, "'mef_irpef'"),
        ("datasets/dpc_zone_sismiche/rows", 404, "mapslake run dpc_zone_sismiche"),
        ("attractors", 404, "mapslake run marts"),
        ("datasets/test_feed/rows", 404, "telemetry"),
        ("datasets/mef_irpef/rows?year=2023", 422, "year: there is no such parameter"),
        ("datasets/mef_irpef/rows?where=anno=last", 400, "integer"),
        ('datasets/mef_irpef/rows?columns=a"b', 400, "no column"),
        ("extract", 422, "variables"),
        (f"extract?variables={TAXPAYERS}&years=1999", 400, "2011, 2018, 2023"),
        (f"extract?variables={TAXPAYERS}&codice_istat=801001", 400, "'801001'"),
        ("telemetry/north/test_feed?tag=flo", 404, "'flow'"),
        ("telemetry/north/test_feed?tag=flow&step=often", 400, "15min"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_mistake_is_explained(local, path, status, words):
    reply = local.get(path)
    assert reply.status_code == status and words in reply.json()["detail"], reply.text


def test_the_public_reads_the_frozen_release_and_not_newer_gold(public, desk):
    release, code = desk.approved, desk.codes[1]
    assert read(public, "datasets", "id") == ["test_figures"]
    assert read(public, "variables?q=valore", "variable") == ["test_figures.valore"]
    rows = f"datasets/test_figures/rows?where=codice_istat={code}&years=2023"
    series = f"comuni/{code}/series?variable=test_figures.valore"
    token = bearing(desk.lake.settings.secret("api_token"))
    for path in (rows, series):
        assert read(public, path, "valore") == [12]
        assert read(public, path)["release"] == release.hash
        assert read(public, path, "valore", headers=token) == [22]
    file = public.get("datasets/test_figures/release.csv").content
    assert hashlib.sha256(file).hexdigest() == release.hash


def test_no_route_shows_the_public_what_is_not_approved(public, desk):
    values = {"code": "801004", "name": "mef_irpef", "extension": "csv"}
    values |= {"project": "north", "dataset": "test_feed"}
    required = {"variable": TAXPAYERS, "variables": TAXPAYERS, "tag": "flow"}
    answered = {}
    for route, methods in public.app.openapi()["paths"].items():
        assert list(methods) == ["get"]
        names = {parameter["name"] for parameter in methods["get"].get("parameters", ())}
        query = {name: value for name, value in required.items() if name in names}
        reply = public.get(at_root(public, route.format(**values)), params=query)
        assert reply.status_code in (200, 401, 404), reply.text
        if reply.is_success:
            answered[route] = reply.text
    assert set(answered) == {"/health", "/api/v1/datasets", "/api/v1/variables"}
    assert "irpef" not in "".join(answered.values())


def test_a_wrong_token_is_refused_and_a_proxy_is_not_trusted(local, public):
    for client in (local, public):
        for header in ("Bearer wrong", "Bearer é".encode(), "Basic YTpi"):
            assert client.get("datasets", headers={"Authorization": header}).status_code == 401
    assert read(local, "datasets", "id", headers={"X-Forwarded-For": "192.0.2.1"}) == [
        "test_figures"
    ]


def test_a_proxy_that_adds_no_header_is_known_by_its_protocol(local):
    async def relay(scope, receive, send):
        await local.app(scope | {"http_version": "1.0"}, receive, send)

    assert read(TestClient(relay, str(local.base_url)), "datasets", "id") == ["test_figures"]


def test_loopback_answers_only_to_its_own_name(local):
    hosts = ("localhost:8000", "[::1]", "lake.example", "127.0.0.1.lake.example", "[")
    statuses = [local.get("comuni/801004", headers={"Host": host}).status_code for host in hosts]
    assert statuses == [200, 200, 400, 400, 400]


def test_telemetry_has_a_range_a_step_and_no_personal_column(local):
    path = "telemetry/north/test_feed?tag=flow"
    assert read(local, f"{path}&start=2024-01-01T01:00Z&end=2024-01-01T03:00Z")["items"] == [
        {"observed_at": "2024-01-01T01:00:00Z", "value": 2.5, "flag": "ok"},
        {"observed_at": "2024-01-01T02:00:00Z", "value": 500, "flag": "bounds"},
    ]
    steps = read(local, f"{path}&step=2h")["items"]
    assert [(step["value"], step["samples"]) for step in steps] == [(2, 2), (4, 1)]
    assert read(local, "telemetry/north", "name") == ["flow"]
    assert local.get(f"{path}&format=csv").text.startswith("observed_at,value,flag\n2024-01-01")
    assert read(local, f"{path}&start=2030")["items"] == []


def test_a_projects_token_reads_no_other_project_until_it_is_revoked(local, public, desk):
    south = bearing(create_token(desk.lake.db, "south"))
    for client in (local, public):
        values = read(client, "telemetry/south/test_feed?tag=flow", "value", headers=south)
        assert values == [7, 7, 8, 8]
        for path in ("telemetry/north", "telemetry/north/test_feed?tag=flow", "telemetry/nobody"):
            assert client.get(path, headers=south).status_code == 403
        assert client.get("datasets/test_feed/rows", headers=south).status_code == 404
        assert client.get(at_root(client, "/metrics"), headers=south).status_code == 403
    revoke_tokens(desk.lake.db, "south")
    assert public.get("telemetry/south", headers=south).status_code == 401


def test_the_apis_connections_can_neither_write_nor_run_for_long(backend):
    with backend.readers.connection() as db:
        assert db.execute("SHOW statement_timeout").fetchone() == ("10s",)
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            db.execute("SELECT FROM private.project_tokens")
        with pytest.raises(psycopg.errors.ReadOnlySqlTransaction):
            db.execute("DELETE FROM gold.mef_irpef")


def test_the_docs_load_nothing_from_elsewhere(local):
    page = local.get(at_root(local, "/docs")).text
    assert "http" not in page
    files = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert files and all(local.get(at_root(local, file)).is_success for file in files)


def test_the_command_serves_on_loopback_and_never_logs_its_token(desk):
    settings = desk.lake.settings
    token, server = settings.secret("api_token"), start_cli(settings, "serve", "--port", "0")
    try:
        address = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
        with requests.Session() as session:
            session.trust_env = False
            reply = session.get(f"{address}/api/v1/comuni/801001", headers=bearing(token))
            session.get(f"{address}/api/v1/comuni?token={token}")
    finally:
        os.kill(server.pid, signal.SIGINT)
        output = "".join(server.communicate(timeout=60))
    assert reply.json()["denominazione"] == "Tre Valli Esempio"
    assert token not in output and "Traceback" not in output


def test_a_release_goes_when_its_licence_closes_or_it_is_withdrawn(public, desk):
    def count_after(change):
        change()
        time.sleep(backends.SPECS_KEPT_S)
        return read(public, "datasets")["total"], public.get(
            "datasets/test_figures/rows"
        ).is_success

    assert count_after(lambda: desk.write_spec(privacy="personal")) == (0, False)
    assert count_after(desk.write_spec) == (1, True)
    withdraw_release(desk.lake, desk.name, "Ada", "A wrong figure")
    assert public.get("datasets/test_figures/rows").status_code == 404
    desk.approve(reason="For the other tests")
