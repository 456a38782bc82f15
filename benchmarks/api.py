"""The read API: point queries from eight clients at once, then every other route by itself."""

import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urljoin

from benchmarks.harness import Bench, Row, build_environment, time_command
from benchmarks.web import LARGE, make_large_lake
from mapslake.settings import Settings

CLIENTS, REQUESTS = 8, 150
Ask = Callable[[dict, random.Random], str]
ROUTES: dict[str, Ask] = {
    "a comune": lambda c, _: f"comuni/{c['codice_istat']}",
    "a comune as GeoJSON": lambda c, _: f"comuni/{c['codice_istat']}?format=geojson",
    "a search by name": lambda _, r: f"comuni?name={r.choice(['san', 'monte', 'borgo', 'roma'])}",
    "a search by point": lambda _, r: f"comuni?point={r.uniform(8, 12)},{r.uniform(44.5, 46)}",
    "a series": lambda c, _: f"comuni/{c['codice_istat']}/series?variable=mef_irpef.contribuenti",
}
YEAR = "telemetry/bwdf/bwdf_inflow?tag=DMA+A&start=2021&end=2022"
TARGETS = {YEAR: "100 ms"}
OF_A_DATASET = (
    *("datasets/{0}", "datasets/{0}/rows", "datasets/{0}/rows?years=2023&columns={1}&limit=10000"),
    *("comuni/037061/series?variable={0}.{1}", "extract?variables={0}.{1}&format=csv"),
    "extract?variables={0}.{1}&level=regione",
)
PATHS = (
    *("comuni?limit=10000&format=geojson", "comuni?bbox=9,45,10,46", "comuni?regione=Molise"),
    *("comuni/037004/history", "datasets", "variables", "variables?q=reddito", "attractors"),
    *("datasets/comuni_aggregati/rows?limit=10000", "datasets/mef_irpef/release.parquet"),
    *(path.format("mef_irpef", "contribuenti") for path in OF_A_DATASET),
    *(path.format(LARGE, "v000") for path in OF_A_DATASET),
    *("telemetry/bwdf", YEAR, f"{YEAR}&step=day", "/health", "/metrics", "/openapi.json"),
)
RELAYED = {"Via": "1.1 proxy"}
"""With this header, a caller reads approved releases only."""
RELEASED = ("datasets", "variables", "datasets/mef_irpef/rows?years=2023")


def measure(bench: Bench) -> Iterator[Row]:
    settings = make_large_lake(bench)
    time_command(settings, "approve", "mef_irpef", "--yes", "--reason", "A benchmark")
    with serve(settings) as port:
        yield from measure_crowd(port)
        yield from measure_routes(port)


def measure_crowd(port: int) -> Iterator[Row]:
    with closing(HTTPConnection("127.0.0.1", port)) as client:
        comuni = json.loads(get(client, "comuni?limit=10000")[1])["items"]
    for name, ask in ROUTES.items():
        yield f"API, {name}: 95th percentile of 8 clients", load(port, comuni, ask), "50 ms"


def measure_routes(port: int) -> Iterator[Row]:
    with closing(HTTPConnection("127.0.0.1", port)) as client:
        for paths, headers, note in ((PATHS, {}, ""), (RELEASED, RELAYED, ", from releases")):
            for path in paths:
                first_s, body = get(client, path, headers)
                later_s = statistics.median(get(client, path, headers)[0] for _ in range(3))
                times = f"at first {1000 * first_s:,.0f} ms, then {1000 * later_s:,.0f} ms"
                work = f"API, `{path}`{note}"
                yield work, f"{times}; {len(body) / 1000:,.0f} kB", TARGETS.get(path, "")


def load(port: int, comuni: list[dict], ask: Ask) -> str:
    def visit(seed: int) -> list[float]:
        chance = random.Random(seed)
        with closing(HTTPConnection("127.0.0.1", port)) as client:
            return [get(client, ask(chance.choice(comuni), chance))[0] for _ in range(REQUESTS)]

    with ThreadPoolExecutor(CLIENTS) as clients:
        seconds = [each for times in clients.map(visit, range(CLIENTS)) for each in times]
    return f"{1000 * statistics.quantiles(seconds, n=20)[-1]:.0f} ms"


def get(client: HTTPConnection, path: str, headers: dict | None = None) -> tuple[float, bytes]:
    began = time.perf_counter()
    client.request("GET", urljoin("/api/v1/", path), headers=headers or {})
    reply = client.getresponse()
    body = reply.read()
    assert reply.status == 200, (path, body)
    return time.perf_counter() - began, body


@contextmanager
def serve(settings: Settings) -> Iterator[int]:
    port = settings.claim_port("api")
    command = [sys.executable, "-m", "mapslake", "serve", "--port", str(port)]
    environment = build_environment(settings)
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr and "The API is at" in (line := server.stderr.readline()), line
            yield port
        finally:
            server.terminate()
