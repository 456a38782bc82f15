"""The dashboard's pages and forms, on the sample's territories."""

import csv
import io
import re
import threading
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest
from bs4 import BeautifulSoup
from fastapi.testclient import TestClient
from python_calamine import CalamineWorkbook

from mapslake.demo.places import list_comuni
from mapslake.demo.taxes import count_taxpayers
from mapslake.lake import open_lake
from mapslake.monitoring.incidents import find_incidents
from mapslake.pipeline.marts import run_marts
from mapslake.quality.freshness import measure_freshness
from mapslake.registry.load import Registry
from mapslake.settings import DEMO_MARKER
from mapslake.web.dashboard import actions, maps, warming
from mapslake.web.dashboard.startup import start_with_server
from mapslake.web.dashboard.visitor import Run
from tests.support import add_spec, query, run
from tests.web.dashboard_support import mount_dashboard

SCRIPT = "<script>alert(1)</script>"
HEAD = "licence: CC-BY-4.0\nterritory: {istat: code}\nchecks: {coverage: 0}\n"
COUNT = "variables: {n: {type: integer, rule: sum}}\n"
SPECS = {
    "hostile": f"title: '{SCRIPT}'\n{HEAD}variables: {{note: {{type: string, label: '{SCRIPT}'}}}}",
    "mended": f"title: Mended\n{HEAD}{COUNT}",
    "released": f"title: Released\n{HEAD}{COUNT}",
    "shops": f"title: Shops\n{HEAD}rows: list\nvariables: {{n: {{type: integer, rule: sum}}}}\n"
    "dimensions: {kind: {total: all, add_total: true}}\nprivacy: personal",
    "fetched": f"title: Fetched\n{HEAD}{COUNT}files: [{{path: source.csv, years: 2024}}]",
    "flow": "kind: telemetry\ntitle: Flow\ntime: time\ntimezone: UTC\ncertify: review\n"
    "tags: {a: {max: 10}}",
    "broken": "title: Broken\nvariabels: {}",
}
POSTS = ["run", "upload", "verify", "review", "decide", "deliveries/1"]


@pytest.fixture(scope="module")
def lake(copy_lake, sample_foundation, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dashboard")
    with copy_lake(sample_foundation) as settings, open_lake(settings) as lake:
        for name, text in SPECS.items():
            lake = add_spec(lake, folder, text, f"test/{name}")
        assert not run(lake, "mef_irpef")
        yield lake


@pytest.fixture(scope="module")
def app(lake):
    return mount_dashboard(lake.settings)


def log_in(app, user):
    cookies, headers = {"user": user} if user else {}, {"Origin": "http://testserver"}
    return TestClient(app, "http://testserver/mapslake/", cookies=cookies, headers=headers)


@pytest.fixture(scope="module")
def steward(app):
    return log_in(app, "steward")


def read(response, status=200):
    assert response.status_code == status, response.text
    return BeautifulSoup(response.text, "lxml")


def text_of(page, selector="main"):
    return " ".join(" ".join(part.get_text(" ") for part in page.select(selector)).split())


def upload(client, dataset, content, name="file.csv", **form):
    form = form or {"year": "2024"}
    return client.post(f"datasets/{dataset}/upload", files={"files": (name, content)}, data=form)


def count_batches(lake):
    return query(lake, "SELECT count(*) FROM bronze.batches")


@pytest.mark.parametrize(("origin", "is_sample"), [("sample 1", True), ("/real/files", False)])
def test_the_demos_fictional_figures_are_labelled(lake, steward, origin, is_sample):
    steward.get("datasets/mef_irpef")  # The specs that the other tests share are read unmarked.
    marker = lake.settings.data / DEMO_MARKER
    marker.write_text(origin)
    try:
        assert ("fictional" in text_of(read(steward.get("datasets/mef_irpef")))) == is_sample
    finally:
        marker.unlink()


def test_no_route_answers_without_a_login_or_a_role(app):
    dashboard = app.routes[-1].app
    routes = [
        (method.upper(), re.sub(r"\{\w+\}", "1", path.replace("{name}", "mef_irpef")))
        for path, methods in dashboard.openapi()["paths"].items()
        for method in methods
    ]
    assert {path.partition("mef_irpef/")[2] for verb, path in routes if verb == "POST"} == {*POSTS}
    for method, path in [*routes, ("GET", "/static/dashboard.css"), ("GET", "/openapi.json")]:
        assert log_in(app, None).request(method, path[1:]).status_code == 401, path
        assert log_in(app, "stranger").request(method, path[1:]).status_code == 403, path


def test_a_viewer_sees_no_button_and_changes_nothing(app, lake):
    viewer, before = log_in(app, "viewer"), count_batches(lake)
    for path in ("", "/release"):
        assert not read(viewer.get(f"datasets/mef_irpef{path}")).select("form[method=post]")
    for action in POSTS:
        sent = viewer.post(f"datasets/mef_irpef/{action}", files={"files": ("a.csv", "a")})
        assert sent.status_code == 403, action
    assert count_batches(lake) == before


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://testserver:81"},
        {"Origin": "null"},
        {"Origin": ""},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_a_form_from_another_site_is_refused(steward, headers):
    for action in POSTS:
        assert steward.post(f"datasets/mef_irpef/{action}", headers=headers).status_code == 403


def test_the_overview_counts_searches_and_puts_faults_first(app, steward):
    app.state.runs["istat_popolazione"] = Run("night", "failed", datetime.now(UTC))
    page = read(steward.get(""))
    app.state.runs.clear()
    attention = [row.select("td")[1].text for row in page.select("#attention tr")]
    assert attention.index("test_broken") < attention.index("istat_popolazione")
    assert "variabels" in text_of(page, "#attention")
    found = read(steward.get("", params={"q": "irpef COMUNE", "show": "validated"}))
    [row] = found.select("#datasets tbody tr")
    assert re.fullmatch(r"mef_irpef .* 2023 \w+ 100% validato to review", text_of(row, "td"))
    assert "Clear the filters" in text_of(read(steward.get("?q=zzzz")))


def test_freshness_allows_for_the_publishers_delay(lake):
    spec = Registry(lake.settings).get("mef_irpef")
    specs = {"annual": spec, "never": spec.model_copy(update={"frequency": "never"})}

    def judge(frequency, day):
        return measure_freshness(lake.db, [specs[frequency]], day)[spec.id].state

    assert judge("annual", date(2026, 4, 30)) == "current"
    assert judge("annual", date(2026, 12, 31)) == "overdue"
    assert judge("never", date(2040, 1, 1)) == "unscheduled"


def test_a_bad_upload_is_explained_and_a_good_one_mends_it(steward, lake):
    page = read(upload(steward, "test_mended", "code;n\n801005;7\n999999;1\n", year=""))
    assert "was not loaded" in text_of(page, ".notice.bad")
    assert re.match(r"rejected 3 .*999999", text_of(page, "#left-out td"))
    assert "test_mended" in text_of(read(steward.get("?show=failed")), "#attention")

    good = "code;n\n801005;7\n801006;1\n"
    page = read(upload(steward, "test_mended", good, "C:\\Users\\me\\good.csv"))
    assert not page.select(".notice.bad") and text_of(page, "#quality") == "validato"
    assert query(lake, "SELECT sum(n), min(anno) FROM gold.test_mended") == [(8, 2024)]
    [(files,)] = query(lake, "SELECT files FROM bronze.batches ORDER BY id DESC LIMIT 1")
    assert files[0]["name"] == "good.csv"
    assert (lake.storage / files[0]["path"]).read_text() == good
    incidents = find_incidents(lake.db, lake.settings, *Registry(lake.settings).load_all())
    assert "test_mended" not in {incident.job for incident in incidents}
    assert "nothing was added" in text_of(read(upload(steward, "test_mended", good)))


def test_an_upload_is_not_displaced_by_a_first_download(steward, lake):
    (lake.settings.registry / "test/source.csv").write_text("code;n\n801005;1\n")
    read(upload(steward, "test_fetched", "code;n\n801005;2\n"))
    assert query(lake, "SELECT n FROM gold.test_fetched") == [(2,)]
    read(steward.post("datasets/test_fetched/run"))
    assert query(lake, "SELECT n FROM gold.test_fetched") == [(1,)]
    changes = read(steward.get("datasets/test_fetched/changes"))
    assert "2024 n – 2 1 -1 -50" in text_of(changes, "tbody")
    assert "2.0 times smaller" in text_of(changes, "#anomalies")


def test_uploads_that_cannot_be_taken_say_why_and_leave_nothing(steward, lake, monkeypatch):
    before = count_batches(lake)
    for response, cause in (
        (upload(steward, "test_mended", "a", year="24"), "not a year"),
        (upload(steward, "test_mended", "a", name=".."), "cannot name a file"),
        (upload(steward, "test_flow", "a", project="../x"), "cannot name a project"),
        (upload(steward, "test_flow", "", project="north"), ": file.csv is empty"),
        (steward.post("datasets/test_mended/upload"), "Choose at least one file"),
    ):
        assert cause in text_of(read(response, 400))
    monkeypatch.setattr(actions, "MAX_UPLOAD_MB", 0.001)
    assert "--file" in text_of(read(upload(steward, "test_mended", "x" * 2000), 413))
    assert steward.post("datasets/test_mended/upload", content=iter([b"x"])).status_code == 411
    assert count_batches(lake) == before


def test_an_approval_is_of_the_release_that_was_reviewed(steward, lake):
    def review():
        page = read(steward.post("datasets/test_released/review"))
        return page, page.select_one("input[name=release]")["value"]

    def decide(verdict, release, reason=""):
        form = {"verdict": verdict, "release": release, "reason": reason}
        return steward.post("datasets/test_released/decide", data=form)

    read(upload(steward, "test_released", "code;n\n801005;7\n"))
    _, seen = review()
    read(upload(steward, "test_released", "code;n\n801005;7000\n"))
    assert decide("approved", "").status_code == decide("approved", "0" * 64).status_code == 400
    assert text_of(read(decide("approved", seen)), "#publication") == "to review"
    approved = "SELECT release_hash, decided_by FROM datastore.approved_releases"
    assert query(lake, approved) == [(seen, "steward")]

    page, newer = review()
    assert newer != seen and "1,000.0 times larger" in text_of(page)
    assert "say why" in text_of(read(decide("approved", newer), 400))
    assert text_of(read(decide("rejected", newer, "Wrong unit")), "#publication") == "rejected"
    assert query(lake, approved) == [(seen, "steward")]
    read(decide("withdrawn", seen, "Superseded"))
    assert query(lake, approved) == []


def test_a_mart_is_reviewed_and_approved_like_a_dataset(app, steward, lake):
    run_marts(lake).raise_failures()
    assert "comuni_aggregati" in text_of(read(steward.get("")), "#marts")
    path = "datasets/comuni_aggregati"
    assert log_in(app, "viewer").post(f"{path}/review").status_code == 403
    seen = read(steward.post(f"{path}/review")).select_one("input[name=release]")["value"]
    form = {"verdict": "approved", "release": seen, "reason": "Checked"}
    page = read(steward.post(f"{path}/decide", data=form))
    assert f"{seen[:12]} , {len(list_comuni(date.today()))} rows" in text_of(page)
    read(steward.post(f"{path}/decide", data=form | {"verdict": "withdrawn"}))


def test_names_stay_text_on_pages_and_in_spreadsheets(steward):
    content = f"code;note\n801005;=1+1\n801006;{SCRIPT}\n"
    bad = upload(steward, "test_hostile", f"{content}{SCRIPT};x\n", "<img src=x>.csv")
    good = upload(steward, "test_hostile", content)
    paths = [
        *(f"?q=hostile {SCRIPT}", "?q=hostile", "comuni?q=801006", f"comuni?q={SCRIPT}"),
        *(f"datasets/test_hostile/{tab}" for tab in ("figures", "lineage", "trace?code=801006")),
        "extract?variable=test_hostile.note",
    ]
    for response in (bad, good, *map(steward.get, paths)):
        assert "&lt;script&gt;" in response.text, response.url
        assert SCRIPT not in response.text and "<img" not in response.text, response.url

    def download(extension):
        return steward.get(f"extract/mapslake.{extension}?variable=test_hostile.note")

    notes = {row[0]: row[3] for row in csv.reader(io.StringIO(download("csv").text))}
    assert notes["801005"] == "'=1+1"
    file = io.BytesIO(download("xlsx").content)
    sheet = CalamineWorkbook.from_filelike(file)
    notes = {
        row[0]: row[3]
        for row in sheet.get_sheet_by_name("data", load_merged_cells=False).to_python()
    }
    assert notes["801005"] == "=1+1"


def test_the_map_draws_todays_comuni_and_its_legend_counts_them(steward):
    page = read(steward.get("datasets/mef_irpef/figures?variable=contribuenti&period=2011"))
    today = list_comuni(date.today())
    assert {path["data-code"] for path in page.select(".map > svg path")} == {c.code for c in today}
    counts = [int(count.text.strip("()")) for count in page.select(".map .legend .muted")]
    assert sum(counts) == len(today)
    merged = sum(count_taxpayers(plot, 2011) for plot in (0, 1, 2))
    assert page.select_one("[data-code='801014']").text == f"Tre Valli Esempio: {merged:,} (merged)"
    assert page.select_one("[data-code='802013']")["class"] == ["blank"]
    assert [dot.text[:4] for dot in page.select(".chart circle")] == ["2011", "2018", "2023"]


def test_an_old_comune_leads_to_its_heirs_figure_and_that_to_the_files_rows(steward):
    page = read(steward.get("comuni?q=801001"))
    assert "Tre Valli Esempio (801014)" in text_of(page, ".notice")
    link = page.select_one("#figures a[href*='mef_irpef/trace?variable=contribuenti&']")
    page = read(steward.get(f"http://testserver{link['href'].replace('2023', '2011')}"))
    counts = [count_taxpayers(plot, 2011) for plot in (0, 1, 2)]
    assert text_of(page, "#gold .figure") == f"{sum(counts):,}"
    assert [cell.text for cell in page.select("#silver td.n")] == [f"{n:,}" for n in counts]
    assert [cell.text for cell in page.select("#bronze mark")] == list(map(str, counts))
    assert [cell.text for cell in page.select("#bronze td.n")] == ["2", "3", "4"]

    page = read(steward.get("datasets/mef_irpef/trace?code=802013&period=2011"))
    assert "before_split" in text_of(page, "#gold")
    assert "gave land but not its figure" in text_of(page, "#silver")


def test_a_total_of_a_list_is_traced_to_all_its_rows_for_stewards_only(app, steward):
    content = "code;kind;n\n801005;food;1\n801006;food;8\n801005;food;2\n801005;books;4\n"
    read(upload(steward, "test_shops", content))
    path = "datasets/test_shops/trace?code=801005"
    for suffix, figure, rows in (("", "7", "2 4 5"), ("&by.kind=food", "3", "2 4")):
        page = read(steward.get(path + suffix))
        assert (text_of(page, "#gold .figure"), text_of(page, "#bronze td.n")) == (figure, rows)
    assert not read(log_in(app, "viewer").get(path)).select("#bronze td")
    assert "personal" in text_of(read(steward.get("datasets/test_shops/release")))


def test_verify_and_the_trace_notice_a_changed_file(steward, lake):
    [(files,)] = query(
        lake,
        "SELECT files FROM bronze.batches WHERE id = (SELECT max(id) FROM"
        " bronze.batches WHERE dataset = 'mef_irpef')",
    )
    file = lake.settings.data / files[0]["path"]
    original = file.read_bytes()
    file.chmod(0o644)
    file.write_bytes(original[:-3] + b"9" + original[-3:])
    verified = read(steward.post("datasets/mef_irpef/verify"))
    traced = read(steward.get("datasets/mef_irpef/trace?code=801005"))
    file.write_bytes(original)
    assert text_of(verified, "tbody td").startswith("FAIL mef_irpef bronze")
    assert "does not match its checksum" in text_of(traced, "#bronze")


def test_a_download_is_the_extract_that_was_previewed(steward):
    form = {"variable": "mef_irpef.contribuenti", "years": "2011", "level": "regione"}
    page = read(steward.get("extract", params=form | {"geography": ""}))
    response = steward.get(f"http://testserver{page.select_one('#result a.primary')['href']}")
    [row] = csv.DictReader(io.StringIO(response.text))
    assert int(row["contribuenti"]) == sum(count_taxpayers(plot, 2011) for plot in range(25))
    assert "attachment" in response.headers["Content-Disposition"]
    page = read(steward.get("extract", params=form | {"years": "1999"}), 400)
    assert "no figures for 1999" in text_of(page, "[role=alert]")
    assert page.select_one("input[checked]")["value"] == "mef_irpef.contribuenti"


def test_a_delivery_is_uploaded_with_its_project_certified_and_plotted(steward, lake):
    content = "time,a\n2024-01-01 00:00,1\n2024-01-01 01:00,99\n2024-01-01 02:00,3\n"
    page = read(upload(steward, "test_flow", content, project="north"))
    senders = query(lake, "SELECT project, uploader, status FROM silver.deliveries")
    assert senders == [("north", "steward", "in review")]
    assert "no samples" in text_of(read(steward.get("datasets/test_flow/series")))
    action = page.select_one("#checks form")["action"]
    read(steward.post(f"http://testserver{action}", data={"verdict": "certified"}))
    page = read(steward.get("datasets/test_flow/series?project=north&tag=a"))
    assert text_of(page, ".legend li").endswith("2 ok 1 bounds")
    assert text_of(page, "tbody td") == "2024-01-01 01:00:00+00:00 99 bounds"
    assert page.select_one(".lane.bounds")["d"].count("M") == 1
    assert "No sample in this range" in steward.get("datasets/test_flow/series?start=2025").text


def test_a_viewer_sees_nothing_of_clients_deliveries_or_of_personal_files(app, steward):
    viewer = log_in(app, "viewer")
    upload(steward, "test_flow", "time,a\n2024-02-01 00:00,Rossi\n", project="acme")
    upload(steward, "test_shops", "code;kind;n\n801005;food;Rossi\n", year="2023")
    for path in ("datasets/test_flow", "datasets/test_shops"):
        assert "Rossi" in text_of(read(steward.get(path)))
    for path, status in (
        *(("", 200), ("datasets/test_flow/lineage", 200), ("datasets/test_shops/release", 200)),
        *(("datasets/test_flow", 403), ("datasets/test_shops", 403)),
        *(("datasets/test_flow/series", 403), ("extract?variable=test_flow.a", 400)),
    ):
        assert not re.search("Rossi|acme|north", text_of(read(viewer.get(path), status))), path
    assert "only a steward" in text_of(read(viewer.get("?q=flow")), "#attention")


def test_the_servers_start_prepares_the_pages(lake, monkeypatch):
    app, is_ready = mount_dashboard(lake.settings), threading.Event()
    app.add_middleware(start_with_server, app.routes[-1].app)
    monkeypatch.setattr(warming.gc, "freeze", is_ready.set)
    with log_in(app, "viewer") as viewer:
        assert is_ready.wait(60)
        monkeypatch.delattr(maps, "_draw_outlines")
        assert read(viewer.get("datasets/mef_irpef/figures")).select(".map path")


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("datasets/mef_irpf", 404, "Did you mean 'mef_irpef'"),
        ("datasets/mef_irpef?batch=x", 400, "batch"),
        ("datasets/mef_irpef/figures?period=1999", 400, "no period '1999'"),
        ("datasets/mef_irpef/trace?code=1", 404, "no row for '1'"),
        ("datasets/mef_irpef/trace?code=%00", 400, "NUL"),
        ("datasets/test_broken", 400, "variabels"),
        ("datasets/istat_popolazione", 200, "Press Run"),
        ("datasets/istat_popolazione/figures", 200, "Run it or upload"),
        ("datasets/istat_popolazione/changes", 200, "Run the dataset"),
        ("datasets/istat_territori_1991/lineage", 200, "silver.territories"),
        ("comuni?q=Borgo Esempo", 404, "Did you mean Borgo Esempio"),
    ],
)
def test_an_empty_or_wrong_page_says_what_to_do(steward, path, status, words):
    assert words in text_of(read(steward.get(path), status))


def test_pages_come_back_after_the_database_drops_them(app, steward, lake):
    steward.get("")
    query(
        lake,
        "SELECT pg_terminate_backend(%s, 5000)",
        app.routes[-1].app.state.site.open().db.info.backend_pid,
    )
    read(steward.get(""))


def test_catalogues_are_linked_without_their_passwords(lake):
    settings = replace(lake.settings, openmetadata_url="https://me:secret@metadata.example/api")
    page = read(log_in(mount_dashboard(settings), "viewer").get("datasets/mef_irpef"))
    table = f"mapslake.{lake.db.info.dbname}.gold.mef_irpef"
    assert (
        page.find("a", string="OpenMetadata")["href"] == f"https://metadata.example/table/{table}"
    )
    assert page.find("a", string="DAG")["href"] == "/dags/mef_irpef"
