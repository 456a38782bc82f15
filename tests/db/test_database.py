import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import psutil
import psycopg
import pytest

from mapslake.db import migrate
from mapslake.db.embedded import ADMIN, EmbeddedServer
from mapslake.errors import MapslakeError
from mapslake.lake import open_lake, open_reader
from mapslake.settings import Settings
from tests.support import cli, query


@pytest.fixture
def blank(server, tmp_path):
    """Settings of a database that has PostGIS and nothing else."""
    name = f"blank_{tmp_path.name[-12:]}"
    server.ensure_database(name, extensions=("postgis",))
    return Settings(tmp_path, database_url=server.url(name))


def test_two_processes_may_migrate_at_once(blank):
    statement = "SELECT version_num FROM mapslake_version"
    with ThreadPoolExecutor() as pool:
        results = list(
            pool.map(lambda _: cli(blank, "sql", "SELECT count(*) FROM silver.cells"), range(2))
        )
    assert [result.stdout for result in results] == ["count\n0\n"] * 2
    with open_lake(blank) as lake:
        assert query(lake, statement) == [(migrate.list_versions()[-1],)]


def test_a_failed_migration_leaves_nothing_behind(blank, tmp_path, monkeypatch):
    folder = shutil.copytree(migrate.FOLDER, tmp_path / "migrations")
    with max(folder.glob("versions/*.sql")).open("a") as last:
        last.write("SELECT 1 / 0;")
    monkeypatch.setattr(migrate, "FOLDER", folder)
    with pytest.raises(psycopg.errors.DivisionByZero), open_lake(blank):
        pass
    with psycopg.connect(blank.database_url) as db:
        assert db.execute("SELECT to_regnamespace('bronze')").fetchone() == (None,)


def test_a_lake_of_a_newer_release_is_refused(empty_lake):
    empty_lake.db.execute("UPDATE mapslake_version SET version_num = '9999'")
    with pytest.raises(MapslakeError, match="newer mapslake"), open_lake(empty_lake.settings):
        pass


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM silver.territory_types",
        "CREATE TABLE gold.mine ()",
        "CREATE TABLE public.mine ()",
        "SELECT * FROM private.reader",
        "SELECT pg_read_file('postgresql.conf')",
        "COPY (SELECT 1) TO PROGRAM 'true'",
        "SET ROLE mapslake",
    ],
)
def test_the_reader_can_only_read(empty_lake, statement):
    with open_reader(empty_lake.settings) as db:
        db.execute("SET default_transaction_read_only = off")
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            db.execute(statement)


def test_sql_prints_csv_and_refuses_to_write(empty_lake):
    result = cli(empty_lake.settings, "sql", "SELECT 'a,b' AS x, NULL AS y, '100%' AS z, 1.50 AS n")
    assert result.stdout == 'x,y,z,n\n"a,b",,100%,1.50\n'
    result = cli(empty_lake.settings, "sql", "COMMIT; DELETE FROM silver.territory_types")
    assert (result.returncode, result.stdout) == (1, "")


def test_a_second_lake_has_its_own_port_and_needs_a_password(server, tmp_path):
    other = EmbeddedServer(replace(server.settings, data=tmp_path / "with a space"))
    other.start()
    try:
        with psycopg.connect(other.url(ADMIN)) as db:
            assert db.execute("SHOW listen_addresses").fetchone() == ("127.0.0.1",)
            port = db.info.port
        assert str(port) not in server.url().rsplit(":", 1)[1]
        with pytest.raises(psycopg.OperationalError, match="password"):
            psycopg.connect(host="127.0.0.1", port=port, user=ADMIN, password="postgres")
    finally:
        other.stop()
    assert not other.is_running()


def test_a_server_that_is_recovering_from_a_crash_can_be_stopped_and_waited_for(tmp_path):
    def crash():
        with psycopg.connect(server.url(), autocommit=True) as db:
            db.execute("CREATE TABLE IF NOT EXISTS kept (n int)")
            db.execute("INSERT INTO kept SELECT generate_series(1, 300000)")
            backend = psutil.Process(db.info.backend_pid)
            parent, deadline = backend.parent(), time.monotonic() + 30
            backend.kill()
        while time.monotonic() < deadline:
            with suppress(psutil.Error):
                if any("startup" in "".join(child.cmdline()) for child in parent.children()):
                    return

    server = EmbeddedServer(Settings(tmp_path))
    server.start()
    try:
        crash()
        server.stop()
        assert not server.is_running()
        server.start()
        crash()
        server.start()
        with psycopg.connect(server.url()) as db:
            assert db.execute("SELECT count(*) FROM kept").fetchone() == (600_000,)
    finally:
        server.stop()
