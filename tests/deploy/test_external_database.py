import secrets

import psycopg
import pytest

from mapslake.db.embedded import ADMIN
from mapslake.demo.sample import write_sample
from mapslake.errors import MapslakeError
from mapslake.lake import open_lake, open_reader
from mapslake.pipeline.foundation import run_foundation
from mapslake.settings import Settings
from mapslake.upkeep.backup import back_up
from mapslake.upkeep.restore import restore
from tests.support import query, run


def create_database(server, folder, right, has_postgis=True):
    """What an administrator does: a role, its database, and PostGIS."""
    name, password = f"tenant_{secrets.token_hex(4)}", secrets.token_hex(8)
    with psycopg.connect(server.url(ADMIN), autocommit=True) as admin:
        admin.execute(f"CREATE ROLE {name} LOGIN NOSUPERUSER {right} PASSWORD '{password}'")
        admin.execute(f"CREATE DATABASE {name} OWNER {name}")
        url = f"postgresql://{name}:{password}@127.0.0.1:{admin.info.port}/{name}"
    if has_postgis:
        with psycopg.connect(server.url(ADMIN, name)) as admin:
            admin.execute("CREATE EXTENSION postgis")
    return Settings(folder / name, database_url=url, mirror=folder / "sample")


@pytest.mark.parametrize("right", ["CREATEROLE", "NOCREATEROLE"])
def test_an_ordinary_role_loads_reads_backs_up_and_restores(server, tmp_path, right):
    write_sample(tmp_path / "sample")
    settings, gold = create_database(server, tmp_path, right), "TABLE gold.dpc_zone_sismiche"
    with open_lake(settings) as lake:
        run_foundation(lake).raise_failures()
        assert run(lake, "dpc_zone_sismiche") == ""
        rows = query(lake, gold)
        back_up(lake, tmp_path / "backup")
    restored = create_database(server, tmp_path, right)
    restore(restored, tmp_path / "backup")
    with open_reader(restored) as db:
        assert db.info.user.endswith("_reader") == (right == "CREATEROLE")
        assert db.execute(gold).fetchall() == rows != []
        with pytest.raises(psycopg.errors.ReadOnlySqlTransaction):
            db.execute("DELETE FROM gold.dpc_zone_sismiche")
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            db.execute("SELECT pg_read_file('PG_VERSION')")


def test_without_postgis_it_says_what_the_administrator_must_do(server, tmp_path):
    settings = create_database(server, tmp_path, "CREATEROLE", has_postgis=False)
    with pytest.raises(MapslakeError, match="CREATE EXTENSION postgis"), open_lake(settings):
        pass
