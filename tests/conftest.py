"""Real PostgreSQL for every test that needs a lake, and the real files where they are at hand."""

import os
import shutil
import uuid
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import psycopg
import pytest

from mapslake.db.embedded import ADMIN, EmbeddedServer
from mapslake.lake import open_lake
from mapslake.settings import Settings

SHARED = Path(os.environ.get("MAPSLAKE_TEST_SHARED", Path(__file__).parents[2] / "shared"))

for name in [name for name in os.environ if name.startswith(("MAPSLAKE_", "OPENLINEAGE_"))]:
    if not name.startswith("MAPSLAKE_TEST_"):
        del os.environ[name]  # Tests must never reach the developer's own lake.


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "data").is_dir():
        pytest.skip(f"the real files are not in {SHARED}: set MAPSLAKE_TEST_SHARED")
    return SHARED.resolve()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = EmbeddedServer(Settings(data=tmp_path_factory.mktemp("server")))
    server.start()
    with psycopg.connect(server.url(ADMIN), autocommit=True) as admin:
        admin.execute("ALTER SYSTEM SET fsync = off")  # No test cuts this machine's power.
        admin.execute("SELECT pg_reload_conf()")
    with open_lake(server.settings):
        pass
    yield server
    server.stop()
    shutil.rmtree(server.folder)


@pytest.fixture(scope="session")
def copy_lake(server, tmp_path_factory):
    """A context manager that gives the settings of a copy of a closed lake, or of an empty one."""

    @contextmanager
    def copy(original=None):
        name, folder = f"lake_{uuid.uuid4().hex[:12]}", tmp_path_factory.mktemp("lake")
        template = original.database_url.rsplit("/", 1)[1] if original else "mapslake"
        with psycopg.connect(server.url(ADMIN), autocommit=True) as admin:
            admin.execute(
                f"CREATE DATABASE {name} TEMPLATE {template} OWNER mapslake STRATEGY FILE_COPY"
            )
            if original and (original.data / "bronze").exists():
                shutil.copytree(original.data / "bronze", folder / "bronze")
            url = server.url(database=name)
            yield replace(original or Settings(folder), data=folder, database_url=url)
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        shutil.rmtree(folder)

    return copy


@pytest.fixture
def empty_lake(copy_lake):
    with copy_lake() as settings, open_lake(settings) as lake:
        yield lake


@pytest.fixture(scope="session")
def found_lake(copy_lake):
    """A context manager that gives the settings of a closed lake with a mirror's territories."""
    from mapslake.pipeline.foundation import run_foundation

    @contextmanager
    def found(mirror):
        with copy_lake() as settings:
            settings = replace(settings, mirror=mirror)
            with open_lake(settings) as lake:
                run_foundation(lake).raise_failures()
            yield settings

    return found


@pytest.fixture(scope="session")
def real_foundation(found_lake, shared):
    """Settings of a closed lake with the real territories and the real files as its mirror."""
    with found_lake(shared / "data") as settings:
        yield settings


@pytest.fixture
def real_lake(copy_lake, real_foundation):
    with copy_lake(real_foundation) as settings, open_lake(settings) as lake:
        yield lake


@pytest.fixture(scope="session")
def sample_foundation(found_lake, tmp_path_factory):
    """Like `real_foundation`, from the demo's fictional sample. It needs no shared files."""
    from mapslake.demo.sample import write_sample

    mirror = tmp_path_factory.mktemp("sample")
    write_sample(mirror)
    with found_lake(mirror) as settings:
        yield settings


@pytest.fixture
def sample_lake(copy_lake, sample_foundation):
    with copy_lake(sample_foundation) as settings, open_lake(settings) as lake:
        yield lake


@pytest.fixture(scope="session")
def airflow(tmp_path_factory):
    """A running `AirflowServer` whose scheduler has loaded the sample. For `services` tests."""
    from mapslake.airflow.server import AirflowServer, stop_servers
    from mapslake.demo.tour import prepare_demo_lake, run_dags

    settings = prepare_demo_lake(tmp_path_factory.mktemp("airflow") / "demo lake", mirror=None)
    try:
        run_dags(settings)
        yield AirflowServer(settings)
    finally:
        stop_servers(settings)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"the browser tests need one of {names} on PATH"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def airflow_page(airflow, browser):
    """A browser page on Airflow's UI, logged in as admin. `goto` takes a path."""
    from mapslake.airflow.configuration import list_passwords

    with browser.new_context(base_url=airflow.address, locale="en-GB") as context:
        page = context.new_page()
        page.set_default_timeout(90_000)
        page.goto("/")
        page.locator("input[name=username]").fill("admin")
        page.locator("input[name=password]").fill(list_passwords(airflow.settings)["admin"])
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("link", name="Dags").first.wait_for()
        yield page
