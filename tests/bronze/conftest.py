"""A lake with a mirror, specs made from a few keys, and a publisher on loopback."""

import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from mapslake.lake import open_lake
from mapslake.registry.spec import BaseSpec
from mapslake.storage import Storage


@pytest.fixture(scope="module")
def module_lake(copy_lake):
    with copy_lake() as settings, open_lake(settings) as lake:
        yield lake


@pytest.fixture
def lake(module_lake, tmp_path):
    for table in (
        "bronze.ingestion_log",
        "bronze.batches",
        "bronze.hosts",
        "private.source_checks",
    ):
        module_lake.db.execute(f"DELETE FROM {table}")
    settings = replace(module_lake.settings, data=tmp_path / "lake")
    return replace(module_lake, settings=settings, storage=Storage(settings.data))


@pytest.fixture
def mirror(tmp_path):
    folder = tmp_path / "mirror" / "acme"
    folder.mkdir(parents=True)
    return folder


@pytest.fixture
def mirrored(lake, mirror):
    return replace(lake, settings=replace(lake.settings, mirror=mirror.parent))


@pytest.fixture
def make_spec():
    def make(*files, path="acme/sample.yaml", **keys):
        spec = BaseSpec.model_validate({"title": "Sample", "files": files, **keys})
        spec._path = Path(path)
        return spec

    return make


class Handler(BaseHTTPRequestHandler):
    """Answers from the server's `routes`: bytes, or a function of the request."""

    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(self)
        route = self.server.routes.get(self.path.split("?")[0])
        if callable(route):
            route(self)
        else:
            self.reply(route or b"", 404 if route is None else 200)

    def do_POST(self):
        self.do_GET()

    def reply(self, body=b"", status=200, **headers):
        self.send_response(status)
        for name, value in ({"Content_Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.routes, server.requests, server.closing = {}, [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()
