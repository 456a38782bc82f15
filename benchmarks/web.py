"""Every page of the dashboard: on each real dataset, and on one of 12.6 million values.

Pages are asked for in this process, so Airflow's check of the login is not in the times.
"""

import gc
import statistics
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from fastapi.testclient import TestClient
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from benchmarks.harness import Bench, Row, time_call, time_command
from benchmarks.inputs import list_codes, write_figures, write_spec
from mapslake.db.connection import Connection, fetch_value
from mapslake.settings import Settings
from mapslake.web.dashboard.warming import warm_up
from tests.web.dashboard_support import mount_dashboard

LARGE = "bench_large"
MISSPELT = "comuni?q=Valsamogia"
PAGES = {
    "the overview": "",
    "a comune": "comuni?q=Valsamoggia",
    "a misspelt comune": MISSPELT,
    "a tag with its flags": "datasets/bwdf_inflow/series",
    "a mart's releases": "datasets/comuni_aggregati/release",
    "the extract form": "extract",
    "an extract's preview": "extract?variable=mef_irpef.contribuenti&years=2011,2023",
    "its download as CSV": "extract/mapslake.csv?variable=mef_irpef.contribuenti&years=2011,2023",
    "a preview of ten years of the large dataset": f"extract?variable={LARGE}.v000",
}
WHOLE = "a trace, with the rows of the file"
TABS = {
    "editions": "",
    "a map with its trend": "/figures",
    "changes and anomalies": "/changes",
    "releases": "/release",
    "lineage": "/lineage",
    "a trace, as far as gold and silver": "/trace?code={code}&period={period}",
    WHOLE: "/trace?code={code}&period={period}",
}
FIGURE = "SELECT codice_istat, coalesce(to_jsonb(t) ->> 'periodo', anno::text) FROM gold.{} t"


@cache
def make_large_lake(bench: Bench) -> Settings:
    """Every real file, and ten yearly files of 160 variables, of which the last was revised."""
    settings = replace(bench.copy(bench.full), registry=bench.folder / "large")
    codes, dataset = list_codes(settings), write_spec(settings, "large")
    for year, share in (*((year, 0) for year in range(2015, 2025)), (2024, 0.01)):
        path = write_figures(bench.folder / "large.csv", {year: codes}, revised_share=share)
        time_command(settings, "run", dataset, "--file", path, "--year", year)
    return settings


class Browser:
    """A steward who notes when each part of a page arrives."""

    def __init__(self, app: ASGIApp) -> None:
        self.app, self.arrivals = app, []
        headers, cookies = {"Origin": "http://testserver"}, {"user": "steward"}
        address = "http://testserver/mapslake/"
        self.client = TestClient(self.relay, address, headers=headers, cookies=cookies)

    async def relay(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def note(message: Message) -> None:
            self.arrivals += [time.perf_counter()] * bool(message.get("body"))
            await send(message)

        await self.app(scope, receive, note)

    def time_ms(self, path: str, part: int = -1, method: str = "GET") -> float:
        self.arrivals, began = [], time.perf_counter()
        reply = self.client.request(method, path)
        assert reply.status_code == (404 if path == MISSPELT else 200), reply.text
        return 1000 * (self.arrivals[part] - began)


def measure(bench: Bench) -> Iterator[Row]:
    app = mount_dashboard(make_large_lake(bench))
    site, browser = app.routes[-1].app.state.site, Browser(app)
    seconds = time_call(lambda: warm_up(site))
    gc.freeze()
    yield "Dashboard, its preparation when the server starts", f"{seconds:.1f} s", ""
    with browser.client:
        yield from measure_pages(bench, browser, site.open().db)
        for action in ("review", "verify"):
            ms = browser.time_ms(f"datasets/istat_popolazione/{action}", method="POST")
            yield f"Dashboard, the button {action} of a small dataset", f"{ms:,.0f} ms", ""
    site.open().db.close()  # A lake in use cannot be copied.


def measure_pages(bench: Bench, browser: Browser, db: Connection) -> Iterator[Row]:
    def time_views(path: str, part: int = -1) -> str:
        view = partial(browser.time_ms, path, part)
        return f"at first {view():,.0f} ms, then {bench.median(view):,.0f} ms"

    for name, path in PAGES.items():
        yield f"Dashboard, {name}", time_views(path), "300 ms"
    datasets = fetch_value(db, "SELECT array_agg(DISTINCT dataset) FROM silver.gold_builds")
    figures = {name: next(db.execute(f"{FIGURE.format(name)} LIMIT 1")) for name in datasets}
    for name, tab in TABS.items():
        part = -1 if name == WHOLE else 0
        paths = {
            dataset: f"datasets/{dataset}{tab.format(code=code, period=period)}"
            for dataset, (code, period) in figures.items()
        }
        large = time_views(paths.pop(LARGE), part)
        yield f"Dashboard, {name}, of the large dataset", large, "300 ms"
        first_ms = {dataset: browser.time_ms(path, part) for dataset, path in paths.items()}
        slowest = max(first_ms, key=first_ms.__getitem__)
        yield (
            f"Dashboard, {name}: first views of {len(paths)} real datasets",
            f"median {statistics.median(first_ms.values()):.0f} ms, "
            f"{sum(ms > 300 for ms in first_ms.values())} over the target, "
            f"at most {first_ms[slowest]:,.0f} ms (`{slowest}`)",
            "300 ms",
        )
