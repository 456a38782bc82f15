"""The read API under eight clients that ask without pause, each time about another comune."""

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

from benchmarks.harness import Bench, Row, build_environment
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


def measure(bench: Bench) -> Iterator[Row]:
    with serve(bench.full) as port:
        yield from measure_server(port)


def measure_server(port: int) -> Iterator[Row]:
    with closing(HTTPConnection("127.0.0.1", port)) as client:
        comuni = json.loads(get(client, "comuni?limit=10000")[1])["items"]
        for name, ask in ROUTES.items():
            yield f"API, {name}: 95th percentile of 8 clients", load(port, comuni, ask), "50 ms"
        client.close()  # The server has dropped it as idle; the next request opens it again.
        for work, path, target in (
            ("a year of one hourly tag", YEAR, "100 ms"),
            ("every comune as GeoJSON", "comuni?limit=10000&format=geojson", ""),
        ):
            median_s = statistics.median(get(client, path)[0] for _ in range(9))
            yield f"API, {work}", f"{1000 * median_s:.0f} ms", target


def load(port: int, comuni: list[dict], ask: Ask) -> str:
    def visit(seed: int) -> list[float]:
        chance = random.Random(seed)
        with closing(HTTPConnection("127.0.0.1", port)) as client:
            return [get(client, ask(chance.choice(comuni), chance))[0] for _ in range(REQUESTS)]

    with ThreadPoolExecutor(CLIENTS) as clients:
        seconds = [each for times in clients.map(visit, range(CLIENTS)) for each in times]
    return f"{1000 * statistics.quantiles(seconds, n=20)[-1]:.0f} ms"


def get(client: HTTPConnection, path: str) -> tuple[float, bytes]:
    began = time.perf_counter()
    client.request("GET", f"/api/v1/{path}")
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
