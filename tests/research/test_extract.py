import hashlib
import json
import zipfile
from datetime import date, timedelta

import duckdb
import geopandas
import pandas as pd
import pytest

import mapslake
from mapslake.errors import MapslakeError
from mapslake.notebook import MapslakeWarning
from mapslake.registry.load import Registry
from mapslake.research.diff import diff_dataset
from mapslake.research.extract import extract
from mapslake.research.request import ExtractRequest, Target
from mapslake.research.writers import write_result
from tests.support import query

pytestmark = pytest.mark.filterwarnings("ignore:There are no figures")
SUM = "{type: integer, rule: sum}"


def cells(table, code, column):
    rows = table[table["codice_istat"] == code]
    values = rows[column].astype(object).where(rows[column].notna(), None)
    return list(zip(values, rows[f"{column}_status"], strict=True))


def test_joining_splits_gives_exact_areas(lake):
    rows = mapslake.extract("contribuenti", years=[2001, 2011], geography=2024, splits="join")
    assert cells(rows, "015027+015250", "contribuenti") == [
        (33456, "observed"),
        (26408 + 7520, "merged"),
    ]
    assert set(rows["contribuenti_status"]) == {"observed", "merged"}


def test_a_merged_comune_is_not_divided_for_an_earlier_geography(lake):
    rows = mapslake.extract("contribuenti", years=2023, geography=2011)
    assert len(rows) == 8092
    assert cells(rows, "078044", "contribuenti") == [(None, "incomplete")]


def test_per_head_is_empty_where_the_two_sides_cover_different_land(lake):
    rows = mapslake.extract("contribuenti", years="2013,2018", per="population")
    column = "contribuenti_per_population"
    assert cells(rows, "058091", column)[0] == (1936483 / 2617175, "observed")
    assert cells(rows, "001316", column)[0] == (None, "before_split")
    assert cells(rows, "081021", column)[1] == (None, "incomplete")  # With and without Misiliscemi.
    assert "for 2013 is that of 2011-10-09" in rows.attrs["codebook"]["notes"][0]


def test_a_suppressed_comune_blanks_its_area_unless_a_partial_sum_is_allowed(lake, load):
    keys = f"territory: {{istat: c}}\nperiod: 2021\nvariables: {{n: {SUM}}}"
    load("trieste", keys, "c,n 32001,1 32002,2 32003,3 32004,4 32005,5 32006,*")
    assert cells(mapslake.extract("n", level="provincia"), "032", "n") == [(None, "incomplete")]
    rows = mapslake.extract("n", level="provincia", allow_partial=True)
    assert cells(rows, "032", "n") == [(15, "partial")]
    assert 12 < rows["n_coverage_pct"].max() < 14  # Trieste itself has 87% of the people.


def test_totals_are_given_unless_parts_are_asked_for(lake):
    def births(**options):
        return [n for n, _ in cells(mapslake.extract("nati", **options), "028001", "nati")]

    assert births() == [111]
    assert births(by="sesso") == [52, 59]
    assert births(where={"sesso": "maschi"}) == [59]


def test_a_year_is_its_latest_period_unless_periods_add_up(lake, load):
    rows = " ".join(f"58091,2023-Q{q},{q},10" for q in (1, 2, 3, 4))
    text = f"c,p,a,b {rows} 58091,2024-Q1,7,10"
    keys = f"""territory: {{istat: c}}\nperiod: p
        variables: {{a: {SUM}, b: {SUM}, r: {{ratio: [a, b]}}}}"""
    load("stock", keys, text)
    load("flow", f"{keys}\nperiods_add_up: true", text)
    with pytest.warns(MapslakeWarning, match="test_flow lacks some periods of 2024"):
        rows = mapslake.extract("test_stock.a", "test_flow.a", "test_flow.r")
    assert cells(rows, "058091", "test_stock_a") == [(4, "observed"), (7, "observed")]
    assert cells(rows, "058091", "test_flow_a") == [(10, "observed"), (None, "incomplete")]
    assert cells(rows, "058091", "r")[0] == (0.25, "observed")
    quarters = mapslake.extract("test_flow.a", by="periodo")
    assert [a for a, _ in cells(quarters, "058091", "a")] == [1, 2, 3, 4, 7]


def test_missing_years_and_breaks_are_named(lake, load):
    keys = "territory: {istat: c}\nperiod: p\nvariables: {v: {breaks: {2019: New method}}}"
    load("broken", keys, "c,p,v 58091,2018,1 58091,2019,2")
    with pytest.warns(MapslakeWarning) as caught:
        rows = mapslake.extract("test_broken.v", years="2016-2019")
    assert set(rows["anno"]) == {2018, 2019}
    assert [str(warning.message) for warning in caught] == [
        "There are no figures for 2016-2017 in test_broken.v.",
        "test_broken.v is not comparable before and from 2019: New method.",
    ]


def test_the_codebook_reproduces_an_extract_after_a_revision(lake, load):
    keys = f"territory: {{istat: c}}\nperiod: 2020\nvariables: {{voti: {SUM}}}"
    load("revised", keys, "c,voti 58091,100 15146,50 1272,9")
    before = mapslake.extract("voti")
    load("revised", keys, "c,voti 58091,130 15146,51 1001,3")
    assert cells(mapslake.extract("voti"), "058091", "voti") == [(130, "observed")]
    again = mapslake.extract(**before.attrs["codebook"]["request"])
    pd.testing.assert_frame_equal(again, before)
    assert again.attrs["codebook"]["sources"] == before.attrs["codebook"]["sources"]

    changes = diff_dataset(lake.db, "test_revised")
    assert changes.counts.to_numpy().tolist() == [["2020", "voti", 1, 1, 2]]
    largest = changes.revisions.iloc[0]
    assert largest[["denominazione", "old", "new", "change"]].tolist() == ["Roma", "100", "130", 30]


def test_as_of_takes_the_geography_of_that_day(lake, load):
    load("old", f"territory: {{istat: c}}\nperiod: 2020\nvariables: {{o: {SUM}}}", "c,o 58091,1")
    query(
        lake,
        "UPDATE silver.loads SET loaded_at = '2025-06-01' FROM bronze.batches"
        " WHERE batches.id = batch_id AND dataset = 'test_old' RETURNING 1",
    )
    with pytest.warns(MapslakeWarning, match="territories have been rebuilt"):
        assert len(mapslake.extract("test_old", as_of="2025-07-01")) == 7896


@pytest.mark.parametrize(
    ("variable", "options", "message"),
    [
        ("mef_irpef.contribuent", {}, "Did you mean 'contribuenti'"),
        ("popolazione", {}, "Name one of .*istat_censimento_2011.popolazione"),
        ("istat_censimento_1991.popolazione", {}, "`mapslake run istat_censimento_1991`"),
        ("contribuenti", {"years": 1999}, "no figures for 1999: mef_irpef now has 2001"),
        ("contribuenti", {"geography": 1980}, "from 1991-10-20"),
        ("contribuenti", {"geography": date.today() + timedelta(900)}, "are not known"),
        ("contribuenti", {"level": "province"}, "Did you mean 'provincia'"),
        ("nati", {"where": {"sesso": "femine"}}, "Did you mean 'femmine'"),
        ("reddito_medio", {"per": "population"}, "divides counts and amounts"),
    ],
)
def test_a_bad_request_says_what_to_do(lake, variable, options, message):
    with pytest.raises(MapslakeError, match=message):
        mapslake.extract(variable, **options)


def test_every_format_keeps_codes_and_text_and_has_a_codebook(lake, load, tmp_path):
    keys = f"""territory: {{level: regione, istat: c}}\nperiod: 2020\nlicence: CC0-1.0
        variables: {{nota: {{type: string}}, una_variabile_dal_nome_molto_lungo: {SUM}}}"""
    load("text", keys, "c,nota,una_variabile_dal_nome_molto_lungo 1,=1+1,5 2,{=1+1},6")
    request = ExtractRequest(("test_text",), target=Target(date(2025, 1, 1)))
    result = extract(lake.db, Registry(lake.settings), request)
    readers = {
        "csv": lambda path: pd.read_csv(path, dtype={"codice_istat": str}),
        "xlsx": lambda path: pd.read_excel(path, engine="calamine", dtype={"codice_istat": object}),
        "parquet": lambda path: duckdb.read_parquet(str(path)).df(),
        "dta": pd.read_stata,
        "gpkg": geopandas.read_file,
    }
    for extension, read in readers.items():
        codebook = write_result(lake.db, result, tmp_path / f"out.{extension}")
        table = read(tmp_path / f"out.{extension}")
        text = "'=1+1" if extension == "csv" else "=1+1"
        assert table.iloc[0, :6].tolist() == ["01", "Piemonte", 2020, text, "observed", 5]
    assert table.to_crs(3035).area.sum() / 1e6 == pytest.approx(301_400, abs=100)
    assert b"<f" not in zipfile.ZipFile(tmp_path / "out.xlsx").read("xl/worksheets/sheet1.xml")
    (source,) = json.loads(codebook.read_text())["sources"]
    digest = hashlib.sha256((tmp_path / "file.csv").read_bytes()).hexdigest()
    assert (source["licence"], source["editions"][0]["files"][0]["sha256"]) == ("CC0-1.0", digest)


def test_a_failed_write_leaves_the_earlier_file(lake, tmp_path, monkeypatch):
    result = extract(lake.db, Registry(lake.settings), ExtractRequest(("nati",)))
    (tmp_path / "out.xlsx").write_text("earlier")
    monkeypatch.setattr("mapslake.research.writers.MAX_SHEET_ROWS", 10)
    with pytest.raises(MapslakeError, match=r"Write \.csv or \.parquet"):
        write_result(lake.db, result, tmp_path / "out.xlsx")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_every_comune_of_an_old_geography_has_a_shape(lake):
    rows = mapslake.extract("contribuenti", years=2011, geography=2015, geometry=True)
    assert rows.geometry.notna().all()
