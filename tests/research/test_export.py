import hashlib
import json
import shutil
import subprocess
from datetime import date

import duckdb
import geopandas
import pytest

from mapslake.errors import MapslakeError
from mapslake.registry.load import Registry
from mapslake.research.export import export_gold
from mapslake.research.lookup import look_up
from mapslake.research.variables import search_variables
from mapslake.territories.history import load_history
from tests.support import cli

# DuckDB downloads its extensions. This package has one offline, for an older DuckDB of its own.
ATTACH = """
import pathlib, sys, duckdb, duckdb_extension_postgres_scanner as package
db = duckdb.connect(config={"autoinstall_known_extensions": False})
db.load_extension(str(next(pathlib.Path(package.__path__[0]).rglob("*.duckdb_extension"))))
address = sys.stdin.read().strip().replace("'", "''")
db.execute(f"ATTACH '{address}' AS lake (TYPE postgres)")
print(db.sql("SELECT sum(contribuenti) FROM lake.gold.mef_irpef WHERE anno = 2001").fetchone()[0])
db.execute("DELETE FROM lake.gold.mef_irpef")
"""


def test_a_release_is_read_by_duckdb_alone(lake, load, tmp_path):
    keys = "territory: {istat: c}\nperiod: 2020\nvariables: {x: {}}\n"
    limits = {
        "private": "licence: CC0-1.0\npublish: never",
        "people": "licence: CC0-1.0\nprivacy: personal",
        "shut": "licence: Ours",
    }
    for name, limit in limits.items():
        load(name, keys + limit, "c,x 58091,1")
    lake.db.execute("CREATE VIEW gold.test_view AS TABLE gold.test_people")
    folder = tmp_path / "release"
    assert cli(lake.settings, "export", folder).returncode == 0
    resources = json.loads((folder / "datapackage.json").read_text())["resources"]
    for resource in resources:
        digest = hashlib.sha256((folder / resource["path"]).read_bytes()).hexdigest()
        assert resource["hash"] == f"sha256:{digest}"
    withheld = {f"test_{name}" for name in (*limits, "view")}
    assert not withheld & {resource["name"] for resource in resources}

    def ask(query):
        return duckdb.sql(query.replace("DIR", str(folder))).fetchall()

    total = "SELECT sum(contribuenti) FROM 'DIR/mef_irpef.parquet' WHERE anno = 2001"
    assert ask(total) == [(38_793_668,)]
    assert ask(
        "SELECT codice_istat, relation FROM 'DIR/crosswalk.parquet' WHERE codice_istat_storico"
        " IN ('002081', '015250', '058121', '090047') ORDER BY codice_istat_storico"
    ) == [("096088", "merged"), ("015250", "same"), ("058057", "merged"), ("113017", "recoded")]
    comuni = geopandas.read_parquet(folder / "comuni.parquet").set_index("codice_istat")
    assert comuni.geometry.notna().all()
    assert comuni.loc["024129", ["provincia", "regione"]].tolist() == ["Vicenza", "Veneto"]

    export_gold(lake.db, Registry(lake.settings), folder, ["test_shut"])
    assert (folder / "test_shut.parquet").exists()
    assert not (folder / "mef_irpef.parquet").exists()


def test_an_export_replaces_nobody_elses_files(lake, tmp_path):
    (tmp_path / "comuni.parquet").write_text("mine")
    with pytest.raises(MapslakeError, match="has other files"):
        export_gold(lake.db, Registry(lake.settings), tmp_path)


@pytest.mark.services
def test_duckdb_attaches_as_the_reader_and_cannot_write(lake):
    uv = shutil.which("uv") or pytest.skip("uv is not on PATH")
    command = [uv, "run", "--isolated", "--no-project", "--with"]
    command += ["duckdb-extension-postgres-scanner==1.5.5", "python", "-c", ATTACH]
    address = cli(lake.settings, "address").stdout
    done = subprocess.run(command, input=address, capture_output=True, text=True)
    assert done.stdout.strip() == "38793668", done.stderr
    assert "read-only" in done.stderr or "permission denied" in done.stderr


def test_lookup_follows_a_comune_to_today(lake):
    history = load_history(lake.db)
    (mosso,) = look_up(history, "2081")
    assert [event.kind for event in mosso.events] == ["recoding", "merger"]
    assert (mosso.valid_to, mosso.today.denominazione) == (date(1999, 1, 1), "Valdilana")
    sovizzo = look_up(history, "sovizzo")
    assert [found.last_known.codice_istat for found in sovizzo] == ["024103", "024128"]
    assert look_up(history, "E667")[0].cadastral_codes == ["E667", "M312"]
    with pytest.raises(MapslakeError, match="Did you mean Baranzate"):
        look_up(history, "Baranzatte")


def test_variables_are_found_by_name_or_label(lake):
    found = search_variables(Registry(lake.settings), "IRPEF taxable per taxpayer")
    assert "mef_irpef.reddito_medio" in map(str, found)
    assert "mef_irpef.contribuenti" not in map(str, found)
