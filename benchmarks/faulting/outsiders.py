"""The publisher, and a reader who never stops querying. Each has a process of its own."""

import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import psycopg

from benchmarks.faulting.injection import FORK

YEARS = (2025, 2026)
READING = """
    SELECT
        (SELECT ARRAY[count(*), min(valore), max(valore)] FROM gold.fault_figures),
        (SELECT ARRAY[count(*), min(value::bigint), max(value::bigint)]
         FROM silver.territory_attributes WHERE attribute = 'fault_figures.valore'),
        (SELECT count(*) FROM silver.territory_identifiers)
"""


class Publisher:
    """Serves one file of two years, in which every value is the edition's number."""

    def __init__(self, codes: list[str]) -> None:
        self.edition, self.share_sent = FORK.RawValue("i", 1000), FORK.RawValue("d", 1.0)
        publisher = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                value = publisher.edition.value
                rows = [f"{code};{year};{value}\n" for year in YEARS for code in codes]
                body = "".join(["codice;anno;valore\n", *rows]).encode()
                self.send_response(200)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body[: int(len(body) * publisher.share_sent.value)])

            def log_message(self, *arguments: object) -> None:
                pass

        with HTTPServer(("127.0.0.1", 0), Handler) as server:
            self.url = f"http://127.0.0.1:{server.server_port}/figures.csv"
            self.process = FORK.Process(target=server.serve_forever)
            self.process.start()


class Reader:
    """A whole state has all its rows, from one edition, in gold and likewise in silver."""

    def __init__(self, url: str, row_count: int) -> None:
        self.url, self.row_count = url, row_count
        self.readings, self.partial = FORK.RawValue("i", 0), FORK.RawValue("i", 0)
        with psycopg.connect(url) as db:
            self.identifier_count = db.execute(READING).fetchone()[2]
        self.process = FORK.Process(target=self._read_for_ever)
        self.process.start()

    def is_whole(self, reading: tuple) -> bool:
        *tables, identifier_count = reading
        is_one_edition = all(n == self.row_count and low == high for n, low, high in tables)
        return is_one_edition and identifier_count == self.identifier_count

    def _read_for_ever(self) -> None:
        while True:
            with (
                suppress(psycopg.OperationalError),
                psycopg.connect(self.url, autocommit=True) as db,
            ):
                while True:
                    self.partial.value += not self.is_whole(db.execute(READING).fetchone())
                    self.readings.value += 1
                    time.sleep(0.02)
            time.sleep(0.1)
