import json
import re

import duckdb
import psycopg
import pytest

from mapslake.catalog.releases.decisions import approve_release
from mapslake.catalog.releases.freeze import freeze_release
from mapslake.catalog.releases.tables import NotPublishableError, find_table
from mapslake.db.connection import connect
from mapslake.errors import MapslakeError
from mapslake.marts.store import read_sources
from mapslake.pipeline import marts as stage
from mapslake.pipeline.marts import run_marts
from mapslake.pipeline.plan import plan_run, run_plan
from mapslake.pipeline.publish import list_stale_sources
from mapslake.pipeline.report import Request
from mapslake.registry.load import Registry
from mapslake.research.export import export_gold
from mapslake.upkeep.retract import choose_edition, retract_edition
from tests.marts.conftest import CITY, CODES, POLE, load
from tests.support import cli, query

GAS_QUERY = """
    SELECT denominazione, popolazione_2024, ato_gas_gestore, num_tabacchi, attractor_level
    FROM gold.comuni_aggregati
    WHERE ato_gas_id = 'ATO-PIE-01' AND popolazione_2024 > 5000 ORDER BY popolazione_2024 DESC
"""
MOUNTAIN_QUERY = """
    SELECT c.denominazione, attractor_score, popolazione_2024, zona_altimetrica
    FROM gold.dls_attractors a JOIN gold.comuni_aggregati c USING (codice_istat)
    WHERE a.attractor_level = 'urban' AND c.zona_altimetrica = 'montagna'
    ORDER BY a.attractor_score DESC LIMIT 20
"""
GAS = {
    "ato_gas_id": ("ATO-PIE-01", {POLE: "ATO-PIE-02"}),
    "ato_gas_denominazione": ("Nord", {}),
    "ato_gas_gestore": ("Gas Spa", {}),
}


def read(lake, columns, code=CITY):
    return query(
        lake, f"SELECT {columns} FROM gold.comuni_aggregati WHERE codice_istat = %s", code
    )[0]


def list_rebuilt(lake):
    before = query(lake, "SELECT mart, built_at FROM silver.mart_builds")
    run_marts(lake).raise_failures()
    after = query(lake, "SELECT mart, built_at FROM silver.mart_builds")
    return {mart for mart, _ in set(after) - set(before)}


def test_a_lake_of_territories_alone_has_empty_columns_and_says_what_is_missing(
    sample_lake, caplog
):
    lake = sample_lake
    lake.db.execute("SELECT gold.refresh_comuni_aggregati()")  # Before any run of the marts.
    columns = "popolazione_2024, num_uffici_postali, ha_aeroporto, data_completeness_pct"
    assert read(lake, f"denominazione_full, {columns}") == (
        "Tre Valli Esempio (XF)",
        *[None] * 3,
        0,
    )

    assert run_plan(lake.settings, plan_run(lake.settings, ["marts"], Request())) == []
    assert query(lake, "SELECT count(*) FROM gold.dls_attractors") == [(0,)]
    assert "gold.dls_attractors is empty. It needs istat_popolazione or" in caplog.text
    assert "; osm_stazioni." in caplog.text

    lake.db.execute("DELETE FROM silver.territory_boundaries")
    assert not run_marts(lake, Request(replay=True)).failures
    assert "gold.comuni_aggregati is empty. It needs the boundaries" in caplog.text
    assert query(lake, "SELECT count(*) FROM gold.comuni_anagrafica") == [(len(CODES),)]


def test_comuni_newer_than_the_boundaries_take_their_predecessors_shapes(sample_lake):
    lake = sample_lake
    lake.db.execute(
        """
        DELETE FROM silver.territory_boundaries WHERE territory_id IN (
            SELECT territory_id FROM silver.territory_identifiers
            WHERE identifier IN ('801014', '802013'));
        INSERT INTO silver.territory_boundaries
        SELECT territory_id, '2011-10-09', ST_Multi(ST_MakeEnvelope(n, 0, n + 1, 1, 4326))
        FROM silver.territory_identifiers, generate_series(1, 3) AS n
        WHERE identifier = '80100' || n;
        SELECT gold.refresh_comuni_aggregati()
        """
    )
    assert read(lake, "ST_Area(geometria), ST_NumGeometries(geometria)") == (3, 1)
    assert read(lake, "geometria", "802013") == read(lake, "geometria", POLE)


def test_sql_alone_follows_new_years_and_sources(lake, tmp_path):
    assert read(lake, "densita_abitanti_kmq, num_scuole_secondarie") == (15_000, 30)
    assert read(lake, "ha_stazione_ferroviaria, ha_aeroporto", POLE) == (False, None)
    lake.db.execute("CREATE VIEW public.mine AS SELECT popolazione FROM gold.comuni_aggregati")
    load(lake, tmp_path, "istat/popolazione", {"popolazione": (1000, {CITY: 303_000})}, 2025)
    load(lake, tmp_path, "arera/ato_gas", GAS)
    lake.db.execute("SELECT gold.refresh_comuni_aggregati()")
    years = "popolazione_2023, popolazione_2024, popolazione_2025, crescita_popolazione_pct"
    assert read(lake, years) == (None, 300_000, 303_000, 1)
    assert query(lake, "SELECT max(popolazione) FROM public.mine") == [(303_000,)]

    export_gold(lake.db, Registry(lake.settings), tmp_path / "out")
    duck = duckdb.connect()
    duck.execute("CREATE SCHEMA gold")
    for mart in ("comuni_aggregati", "dls_attractors"):
        duck.execute(f"CREATE VIEW gold.{mart} AS FROM '{tmp_path}/out/{mart}.parquet'")
    for db in (lake.db, duck):
        city = ("Tre Valli Esempio", 300_000, "Gas Spa", None, "metropolitan")
        assert db.execute(GAS_QUERY).fetchall() == [city]
        assert [row[2:] for row in db.execute(MOUNTAIN_QUERY).fetchall()] == [(20_000, "montagna")]


def test_only_what_is_stale_is_rebuilt_even_if_it_arrives_meanwhile(lake, tmp_path, monkeypatch):
    assert list_rebuilt(lake) == set()
    load(lake, tmp_path, "arera/ato_gas", GAS)
    build, seen = stage.build_mart, []

    def build_while_stations_arrive(db, mart, method):
        with connect(lake.settings.database_url) as reader, db.transaction():
            build(db, mart, method)
            reader.execute("SET lock_timeout = '1s'")
            seen.extend(reader.execute(f"SELECT count(*) FROM gold.{mart.name}"))
        if len(seen) == 1:
            load(lake, tmp_path, "osm/stazioni", {"stazioni": (1, {})})

    monkeypatch.setattr(stage, "build_mart", build_while_stations_arrive)
    assert list_rebuilt(lake) == {"dls_attractors", "comuni_aggregati"}
    assert read(lake, "ha_stazione_ferroviaria", POLE) == (True,)
    assert seen == [(len(CODES),)] * 3

    spec = Registry(lake.settings).get("osm_stazioni")
    retract_edition(lake, spec, choose_edition(lake, spec.id, None, None), "Ada", "Wrong")
    assert read(lake, "ha_stazione_ferroviaria", POLE) == (False,)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ("UPDATE gold.comuni_popolazione SET popolazione = 7", "population that was published"),
        ("DELETE FROM gold.comuni_anagrafica WHERE codice_istat = '801005'", "each comune.*801005"),
        (
            "UPDATE gold.comuni_anagrafica SET geometria = 'MULTIPOLYGON(((0 0,1 1,1 0,0 1,0 0)))'",
            "valid boundary",
        ),
        (
            "INSERT INTO silver.territory_boundaries SELECT id, '2025-01-01',"
            " ST_Multi(ST_MakeEnvelope(12, 39, 13, 41, 4326))"
            " FROM silver.territories WHERE type_code = 'regione'",
            "cover.*Esempiolandia",
        ),
    ],
)
def test_a_failed_check_leaves_the_last_good_table(lake, damage, words):
    before = query(lake, "SELECT * FROM gold.comuni_aggregati")
    lake.db.execute(damage)
    with pytest.raises(psycopg.errors.CheckViolation, match=words):
        lake.db.execute("SELECT gold.refresh_comuni_aggregati()")
    assert query(lake, "SELECT * FROM gold.comuni_aggregati") == before


def test_completeness_is_the_share_of_the_looked_up_columns_that_have_a_value(lake):
    [(row,)] = query(lake, "SELECT to_jsonb(c) FROM gold.comuni_aggregati c LIMIT 1")
    others = r"codice_|denominazione|sigla_|anno_|geometria|centroide|isochrone|last_|data_"
    values = [value for name, value in row.items() if not re.match(others, name)]
    filled = sum(value is not None for value in values)
    assert (filled, len(values)) == (11, 27)
    assert row["data_completeness_pct"] == 40.74


def test_a_rebuild_in_place_adds_changes_and_removes_rows_and_names_a_repeated_key(lake, tmp_path):
    def rebuild(*rows):
        lake.db.execute("DELETE FROM public.dots")
        lake.db.cursor().executemany("INSERT INTO public.dots VALUES (%s, %s)", rows)
        failures = run_marts(lake, Request(replay=True)).failures
        return failures, query(lake, "SELECT id, ST_X(dot) FROM gold.dots ORDER BY id")

    lake.db.execute("CREATE TABLE public.dots (id integer, x float8)")
    mart = "-- key: id\nSELECT id, ST_Point(x, 0) AS dot FROM public.dots"
    (tmp_path / "include/sql/gold/dots.sql").write_text(mart)
    rebuild((1, 1), (2, 2), (3, 3), (4, None), (5, 5))
    rows = [(2, 2), (3, 3 + 1e-12), (4, 4), (5, None), (6, 6)]
    assert rebuild(*rows) == ([], rows)
    [failure], kept = rebuild((2, 7), (2, 8))
    assert "(id)=(2)" in str(failure) and kept == rows


def test_one_file_makes_a_mart_and_a_broken_one_harms_only_itself(lake, tmp_path):
    files = {
        "treni": "-- Stations\n-- key: codice_istat\nSELECT codice_istat,\n"
        "{osm_stazioni.stazioni}::integer AS n  -- Stations\nFROM gold.comuni_anagrafica;\n",
        "misspelt": "SELECT {osm_stazioni.stazione} AS n FROM gold.comuni_anagrafica",
        "syntax": "SELECT FROM WHERE",
        "waiting": "SELECT contribuenti FROM gold.mef_irpef",
    }
    for name, text in files.items():
        (tmp_path / f"include/sql/gold/{name}.sql").write_text(text)
    syntax, misspelt = sorted(map(str, run_marts(lake).failures))
    assert "Did you mean 'stazioni'?" in misspelt and "syntax.sql" in syntax
    assert query(lake, "SELECT sum(n) FROM gold.treni") == [(4,)]
    assert read_sources(lake.db, "treni") == ["osm_stazioni"]

    load(lake, tmp_path, "osm/stazioni", {"stazioni": (1, {}), "binari": (2, {})})
    lake.db.execute("SELECT gold.refresh_treni()")
    assert query(lake, "SELECT sum(n) FROM gold.treni") == [(len(CODES),)]


def test_a_mart_is_released_under_the_licences_of_what_is_in_it(lake, tmp_path):
    def describe():
        sources = read_sources(lake.db, "comuni_aggregati")
        return find_table(Registry(lake.settings), "comuni_aggregati", sources)

    release = freeze_release(lake, describe())
    approve_release(lake, describe(), release, "Ada", "Looked at")
    assert release.row_count == len(CODES) and "dpcoe_aree_interne" in release.datasets

    load(lake, tmp_path, "arera/ato_gas", GAS, keys="publish: never")
    assert list_stale_sources(lake, describe()) == ["marts"]
    lake.db.execute("SELECT gold.refresh_comuni_aggregati()")
    with pytest.raises(NotPublishableError, match="made from arera_ato_gas"):
        describe().require_licence()
    export_gold(lake.db, Registry(lake.settings), tmp_path / "out")
    package = json.loads((tmp_path / "out/datapackage.json").read_text())
    resources = {resource["name"]: resource for resource in package["resources"]}
    assert "comuni_aggregati" not in resources
    assert resources["dls_attractors"]["licenses"] == [{"name": "CC-BY-4.0"}]


def test_the_review_of_a_mart_without_datasets_names_the_territories(lake):
    review = cli(lake.settings, "approve", "comuni_anagrafica", "--yes").stdout
    assert "columns\nSources    the territories\n" in review


def test_marts_take_no_file(built, tmp_path):
    with pytest.raises(MapslakeError, match="no --file"):
        plan_run(built, ["comuni_aggregati"], Request(files=(tmp_path,)))
