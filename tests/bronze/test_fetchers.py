import json
from datetime import date
from urllib.parse import parse_qsl, urlsplit

import pytest

from mapslake.bronze.download import download_batches

CSV = b"codice;valore\n001001;5\n"


@pytest.fixture
def fetch(lake, site, make_spec):
    def fetch(path, **keys):
        downloads = download_batches(lake, make_spec({"url": site.url + path, **keys}))
        if downloads.failures:
            assert not downloads.batches
            return str(downloads.failures[0])
        files = [file for batch in downloads.batches for file in batch.files]
        return {file.name: (lake.storage / file.path).read_bytes() for file in files}

    return fetch


def test_placeholders_headers_and_the_servers_file_name(site, fetch):
    site.routes["/get.php"] = lambda r: r.reply(CSV, Content_Disposition='inline; filename="a.csv"')
    path = "/get.php?a={year}{yy+1}&pdata={today}"
    assert fetch(path, years="2024", headers={"Referer": "here"}) == {"a.csv": CSV}
    [request] = site.requests
    assert request.path == f"/get.php?a=202425&pdata={date.today():%d/%m/%Y}"
    assert request.headers["Referer"] == "here"


def test_link_is_found_on_a_page_read_once(site, fetch):
    links = (
        "<a href='z_2023.csv'>Zone</a><a href='/p/z_2024.csv#x'>Zone</a><a href='z.pdf'>Zone</a>"
    )
    site.routes |= {"/p/": links.encode(), "/p/z_2023.csv": CSV, "/p/z_2024.csv": CSV * 2}
    assert list(fetch("/p/", link="z_{year}.csv", years="2023-")) == ["z_2023.csv", "z_2024.csv"]
    assert len(site.requests) == 3
    assert "matches 2 files" in fetch("/p/", link="z_*.csv")
    assert fetch("/p/", link="z_*.csv", matches="latest") == {"z_2024.csv": CSV * 2}


def test_link_is_found_in_a_json_index(site, fetch):
    site.routes |= {
        "/i.json": b'{"nodes": [{"url": "/f/FRM_5_2026.csv"}]}',
        "/f/FRM_5_2026.csv": CSV,
    }
    assert fetch("/i.json", link="FRM_5_*.csv") == {"FRM_5_2026.csv": CSV}


def test_ckan_resource_by_id_or_by_name(site, fetch):
    resources = [{"name": f"Anno {y}", "url": f"{site.url}/{y}.csv"} for y in (2023, 2024)]
    site.routes |= {
        "/api/3/action/resource_show": json.dumps({"result": resources[0]}).encode(),
        "/api/3/action/package_show": json.dumps({"result": {"resources": resources}}).encode(),
        "/2023.csv": CSV,
        "/2024.csv": CSV * 2,
    }
    assert fetch("/", ckan={"resource": "abc"}) == {"2023.csv": CSV}
    by_name = {"dataset": "zone", "resource": "anno {year}"}
    assert fetch("/", ckan=by_name, years="2024") == {"2024.csv": CSV * 2}


def serve_records(request, total=5):
    asked = (
        json.loads(request.body) if request.body else dict(parse_qsl(urlsplit(request.path).query))
    )
    offset = 2 * (asked["page"] - 1) if "page" in asked else int(asked.get("offset", 0))
    records = [{"n": n} for n in range(5)][offset : offset + 2]
    request.reply(json.dumps({"result": {"records": records, "total": total}}).encode())


@pytest.mark.parametrize(
    ("path", "body", "pages"),
    [
        ("/q?offset={page}", None, {}),
        ("/q", '{"page": {page}}', {"by": "number", "total": "result.total"}),
    ],
)
def test_every_page_of_json_is_in_the_batch(site, fetch, path, body, pages):
    site.routes["/q"] = serve_records
    files = fetch(path, body=body, pages={"records": "result.records", **pages})
    numbers = [r["n"] for page in files.values() for r in json.loads(page)["result"]["records"]]
    assert numbers == [0, 1, 2, 3, 4]


def test_pages_that_repeat_or_fall_short_fail(site, fetch):
    pages = {"records": "result.records", "total": "result.total"}
    site.routes["/q"] = lambda request: serve_records(request, total=9)
    assert "repeats an earlier page" in fetch("/q?skip={page}", pages=pages)
    assert "announced 9 records but gave 5" in fetch("/q?offset={page}", pages=pages)


def test_sdmx_drops_the_year_that_istat_adds(site, fetch, shared):
    reply = (shared / "data/istat/sdmx_22_289_population_2022_2023.csv").read_bytes()
    site.routes["/rest/data/IT1,22_289,1.0/A..JAN"] = reply
    sdmx = {"flow": "IT1,22_289,1.0", "key": "A..JAN"}
    [kept] = fetch("/rest", sdmx=sdmx, years="2022").values()
    header, *lines = reply.splitlines(keepends=True)
    column = header.split(b",").index(b"TIME_PERIOD")
    wanted = [line for line in lines if line.split(b",")[column].startswith(b"2022")]
    assert 0 < len(wanted) < len(lines)
    assert kept == b"".join([header, *wanted])
    assert site.requests[0].path.endswith("?startPeriod=2022&endPeriod=2022")
    assert site.requests[0].headers["Accept"] == "application/vnd.sdmx.data+csv;version=1.0.0"
    assert list(fetch("/rest", sdmx=sdmx).values()) == [reply]
