"""A real CKAN with deploy/ckan, on loopback. It is installed once, beside PostgreSQL."""

import os
import secrets
import shutil
import signal
import subprocess
import sys
import time
import zlib
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

import psycopg
import requests
from filelock import FileLock

from mapslake.db.binaries import cache_folder
from mapslake.db.embedded import ADMIN
from mapslake.resources import BUNDLED
from mapslake.settings import Settings

EXTENSION = BUNDLED / "deploy" / "ckan"
# conda-forge's psycopg2 and libmagic spare the machine a compiler and system packages.
PROGRAMS = (
    *("apache-solr 9.10.*", "redis-server", "python 3.11.*"),
    *("psycopg2 2.9.11.*", "libmagic", "uv"),
)
LIBRARIES = ("ckan[requirements]==2.11.6", "ckanext-scheming==3.1.0", "ckanext-dcat==2.4.4")
HOLDER_CODE = "test_ipa"


@dataclass
class Ckan:
    url: str
    admin_token: str
    editor_token: str = ""

    def post(self, action, token=None, files=None, **fields):
        body = {"data": fields, "files": files} if files else {"json": fields}
        headers = {"Authorization": token} if token else {}
        return requests.post(f"{self.url}/api/3/action/{action}", headers=headers, **body)

    def call(self, action, token=None, files=None, **fields):
        """Without a token, as an anonymous visitor."""
        response = self.post(action, token, files, **fields)
        assert response.ok, response.text
        return response.json()["result"]


def install():
    prefix = cache_folder() / f"ckan-{zlib.crc32(repr((PROGRAMS, LIBRARIES)).encode()):08x}"
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(prefix.with_suffix(".lock")):
        if not (prefix / ".ready").exists():
            shutil.rmtree(prefix, ignore_errors=True)
            _run(sys.executable, "-m", "mapslake.db.binaries", prefix, *PROGRAMS)
            _install_libraries(prefix, "--compile-bytecode", *LIBRARIES)
            (prefix / ".ready").touch()
    return prefix


@contextmanager
def start_ckan(folder, postgres):
    prefix, ini = install(), folder / "ckan.ini"
    _install_libraries(prefix, "--no-deps", "--target", folder / "extension", EXTENSION)
    names = ("ckan", "redis", "solr", "solr_stop")
    ports = {name: str(Settings(folder).claim_port(name)) for name in names}
    url, solr = f"http://127.0.0.1:{ports['ckan']}", f"http://127.0.0.1:{ports['solr']}/solr/ckan"
    environment = {
        "PATH": f"{prefix / 'bin'}:{os.defpath}",
        "HOME": str(folder),
        "PYTHONPATH": str(folder / "extension"),
        "JAVA_HOME": str(prefix / "lib" / "jvm"),
        "SOLR_JETTY_HOST": "127.0.0.1",
        "SOLR_LOGS_DIR": str(folder),
        "SOLR_PID_DIR": str(folder),
        "SOLR_OPTS": "-XX:TieredStopAtLevel=1",
        "STOP_PORT": ports["solr_stop"],
    }

    def command(*arguments):
        return _run("ckan", *arguments, env=environment, cwd=folder)

    with ExitStack() as stack:

        def spawn(*arguments):
            return stack.enter_context(_serve(arguments, folder, environment))

        spawn("redis-server", "--bind", "127.0.0.1", "--port", ports["redis"], "--save", "")
        home = _make_solr_home(prefix, folder)
        solr_process = spawn("solr", "start", "-f", "--force", "-p", ports["solr"], "-s", home)
        for role in ("ckan", "datastore", "datastore_reader"):
            postgres.ensure_database(role)
        (folder / "storage").mkdir()
        command("generate", "config", ini)
        command("config-tool", ini, "-f", EXTENSION / "ckan.ini")
        options = {
            "ckan.site_url": url,
            "ckan.site_description": "A catalogue for tests",
            "ckan.storage_path": folder / "storage",
            "ckan.redis.url": f"redis://127.0.0.1:{ports['redis']}/0",
            "solr_url": solr,
            "sqlalchemy.url": postgres.url("ckan"),
            "ckan.datastore.write_url": postgres.url("datastore"),
            "ckan.datastore.read_url": postgres.url("datastore_reader", "datastore"),
            "ckanext.mapslake.holder_name": "Ente di prova",
            "ckanext.mapslake.holder_code": HOLDER_CODE,
            "ckanext.mapslake.contact_email": "dati@example.org",
        }
        command("config-tool", ini, *(f"{key}={value}" for key, value in options.items()))
        with psycopg.connect(postgres.url(ADMIN, "datastore"), autocommit=True) as db:
            db.execute("GRANT CONNECT ON DATABASE datastore TO datastore_reader")
            _wait_for(f"{solr}/schema/name", solr_process, folder)
            command("db", "init")
            grants = command("datastore", "set-permissions").splitlines()
            db.execute("\n".join(line for line in grants if not line.startswith("\\connect")))
        ckan_process = spawn("ckan", "run", "-H", "127.0.0.1", "-p", ports["ckan"], "-r", "-t")
        # CKAN's own site user, named after the site, is a sysadmin.
        token = command("user", "token", "add", "default", "tests", "-q").split()[-1]
        _wait_for(f"{url}/api/3/action/status_show", ckan_process, folder)
        yield _add_editor(Ckan(url, token))


def _add_editor(ckan):
    admin, password = ckan.admin_token, secrets.token_hex(12)
    ckan.call("organization_create", admin, name="maps", title="Maps")
    ckan.call("user_create", admin, name="lake", email="lake@example.org", password=password)
    ckan.call("organization_member_create", admin, id="maps", username="lake", role="editor")
    ckan.editor_token = ckan.call("api_token_create", admin, user="lake", name="tests")["token"]
    return ckan


def _make_solr_home(prefix, folder):
    core = folder / "solr" / "ckan"
    defaults = prefix / "libexec/apache-solr/server/solr/configsets/_default/conf"
    shutil.copytree(defaults, core / "conf")
    schema = prefix / "lib/python3.11/site-packages/ckan/config/solr/schema.xml"
    shutil.copy(schema, core / "conf" / "managed-schema.xml")
    (core / "core.properties").write_text("name=ckan\n")
    return core.parent


def _install_libraries(prefix, *arguments):
    _run(prefix / "bin/uv", "pip", "install", "--python", prefix / "bin/python", *arguments)


def _run(*arguments, **options):
    result = subprocess.run(arguments, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


@contextmanager
def _serve(arguments, folder, environment):
    with (folder / f"{arguments[0]}.out").open("w") as log:
        process = subprocess.Popen(
            arguments, env=environment, cwd=folder, stdout=log, stderr=log, start_new_session=True
        )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _wait_for(url, process, folder):
    deadline = time.monotonic() + 300
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(requests.RequestException):
            if requests.get(url, timeout=30).ok:
                return
        time.sleep(0.3)
    raise AssertionError((folder / f"{process.args[0]}.out").read_text())
