"""The dashboard's pages with the full registry and every real file, then the read API.

Pages are asked for in this process, so Airflow's check of the login is not in the times.
"""

from collections.abc import Iterator

from fastapi.testclient import TestClient

from benchmarks.harness import Bench, Row, time_call
from tests.web.dashboard_support import mount_dashboard

IRPEF = "datasets/mef_irpef"
PAGES = {
    "the overview": "",
    "a dataset's editions": IRPEF,
    "a map of comuni, with its trend": f"{IRPEF}/figures?variable=reddito_medio",
    "an edition's changes and anomalies": f"{IRPEF}/changes",
    "lineage": f"{IRPEF}/lineage",
    "a comune": "comuni?q=Valsamoggia",
    "a trace to the rows of the file": f"{IRPEF}/trace?code=037061&period=2011",
    "a tag with its flags": "datasets/bwdf_inflow/series",
    "the extract form": "extract",
    "an extract's preview": "extract?variable=mef_irpef.contribuenti&years=2011,2023",
}


def measure(bench: Bench) -> Iterator[Row]:
    app = mount_dashboard(bench.full)
    with TestClient(app, "http://testserver/mapslake/", cookies={"user": "steward"}) as client:
        for name, path in PAGES.items():

            def time_page(path: str = path) -> float:
                return 1000 * time_call(lambda: client.get(path).raise_for_status())

            first_ms, later_ms = time_page(), bench.median(time_page)
            yield f"Dashboard, {name}", f"{later_ms:.0f} ms; at first {first_ms:,.0f} ms", "300 ms"
    app.routes[-1].app.state.site.open().db.close()  # A lake in use cannot be copied.
