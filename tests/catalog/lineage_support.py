"""A server on loopback that can misbehave, a lineage receiver, and OpenLineage's own schemas."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from tests.support import add_spec

TOKEN = "token-that-must-not-leak"
SPEC = """
title: Dogs
licence: CC0-1.0
theme: society/pets/dogs
files:
  - url: https://user:hunter2@example.org/dogs_{year}.csv?api_key=hunter2
    mirror: dogs_{year}.csv
    years: 2023-2024
territory: {istat: code}
checks: {coverage: 0}
variables:
  dogs: {column: N. dogs, type: integer, rule: sum, min: 0, label: Owners' dogs}
"""


class Server:
    """`answer` takes method, path, body and headers, and returns a status and a body."""

    def __init__(self):
        self.fault = None
        """None, "down", "silent", "trickling", "refusing" or "a web page"."""
        self.requests = []
        self.stopped, self.lock = threading.Event(), threading.Lock()

    def answer(self, method, path, body, headers):
        raise NotImplementedError

    @contextmanager
    def running(self):
        handler = type("Handler", (_Handler,), {"owner": self})
        with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            self.url = f"http://127.0.0.1:{server.server_port}"
            threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
            try:
                yield self
            finally:
                self.stopped.set()
                server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle_any(self):
        owner = self.owner
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        owner.requests.append((self.command, self.path, content.decode()))
        if owner.fault in ("down", "silent", "trickling"):
            self.misbehave(owner.fault)
            return
        authorization = self.headers.get("Authorization")
        if owner.fault == "refusing" or authorization != f"Bearer {TOKEN}":
            status, body = 401, {"code": 401, "message": f"Not authorized: {authorization}"}
        elif owner.fault == "a web page":
            status, body = 200, "Welcome"
        else:
            with owner.lock:
                body = json.loads(content or "null")
                status, body = owner.answer(self.command, self.path, body, self.headers)
        content = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_PUT = do_POST = do_PATCH = do_DELETE = handle_any

    def misbehave(self, fault):
        self.close_connection = True
        with suppress(OSError):
            if fault == "trickling":
                self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\n")
            while fault != "down" and not self.owner.stopped.wait(0.2):
                self.wfile.write(b" " * (fault == "trickling"))

    def log_message(self, *_):
        pass


class Receiver(Server):
    def __init__(self):
        super().__init__()
        self.events = []

    def answer(self, method, path, body, headers):
        if (method, path) != ("POST", "/api/v1/lineage"):
            return 404, {}
        self.events.append(body)
        return 201, {}

    def find(self, job, state):
        return [e for e in self.events if (e["job"]["name"], e["eventType"]) == (job, state)]


def configure(lake, **settings):
    return replace(lake, settings=replace(lake.settings, **settings))


def add_dogs(lake, folder, spec=SPEC, name="dogs"):
    return configure(add_spec(lake, folder, spec, f"pets/{name}"), mirror=folder / "mirror")


def write_dogs(folder, year, *counts):
    path = folder / "mirror" / "pets" / f"dogs_{year}.csv"
    path.parent.mkdir(parents=True, exist_ok=True)
    rows = [
        f"{code};{n};Mario Rossi\n" for code, n in zip(("801004", "801005"), counts, strict=True)
    ]
    path.write_text("code;N. dogs;keeper\n" + "".join(rows))


def validate_event(shared, event):
    """The event's schema does not look inside facets, so each standard one is validated too."""
    _find_validator(shared, "OpenLineage.json#/$defs/RunEvent").validate(event)
    for part in (event["run"], event["job"], *event["inputs"], *event["outputs"]):
        for group in ("facets", "inputFacets", "outputFacets"):
            for facet in part.get(group, {}).values():
                address = facet["_schemaURL"]
                if address.startswith("https://openlineage.io/spec/facets/"):
                    _find_validator(shared, address.split("/", 6)[6]).validate(facet)


@cache
def _find_validator(shared, reference):
    """Schemas are found by file name, since the provider may name a later version."""
    paths = (shared / "contracts" / "openlineage").rglob("*.json")
    schemas = {path.name: json.loads(path.read_text()) for path in paths}
    registry = Registry().with_resources(
        (schema["$id"], Resource.from_contents(schema)) for schema in schemas.values()
    )
    name, _, fragment = reference.partition("#")
    return Draft202012Validator(
        {"$ref": f"{schemas[name]['$id']}#{fragment}"},
        registry=registry,
        format_checker=Draft202012Validator.FORMAT_CHECKER,
    )


def trace_column(events, dataset_suffix, column):
    """Follow a column back through COMPLETE events. Return each step's datasets and fields."""
    sources = {}
    for event in events:
        inputs = {(d["namespace"], d["name"]) for d in event["inputs"]}
        for output in event["outputs"] if event["eventType"] == "COMPLETE" else ():
            fields = output["facets"].get("columnLineage", {}).get("fields", {})
            for name, lineage in fields.items():
                found = {(f["namespace"], f["name"], f["field"]) for f in lineage["inputFields"]}
                assert {point[:2] for point in found} <= inputs
                sources.setdefault((output["namespace"], output["name"], name), set()).update(found)
    step = {point for point in sources if point[1].endswith(dataset_suffix) and point[2] == column}
    steps = []
    while step:
        steps.append(sorted(step))
        step = {source for point in step for source in sources.get(point, ())}
    return steps
