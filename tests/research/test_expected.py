"""The figures worked out straight from the publishers' files."""

import io

import pandas as pd
import pytest

import mapslake
from tests.support import cli, read_tsv

VARIABLES = [
    "mef_irpef.contribuenti",
    "mef_irpef.reddito_imponibile",
    "mef_irpef.reddito_medio",
    "istat_censimento_2011.popolazione",
    "dpc_zone_sismiche.zona_sismica",
]
COLUMNS = {"taxpayers": "contribuenti", "taxable income in euro": "reddito_imponibile"}
pytestmark = pytest.mark.filterwarnings("ignore:There are no figures")


@pytest.fixture(params=["cli", "python"])
def panel(request, lake):
    if request.param == "python":
        return mapslake.extract(VARIABLES, geography="2025-01-01")
    done = cli(lake.settings, "extract", *VARIABLES, "--geography", "2025-01-01")
    assert done.stdout.startswith(
        "codice_istat,denominazione,anno,contribuenti,contribuenti_status"
    )
    types = {"codice_istat": str, "zona_sismica": str}
    return pd.read_csv(io.StringIO(done.stdout), dtype=types, keep_default_na=False, na_values="")


def test_every_carried_figure_is_right(panel, shared):
    years = {year: rows.set_index("codice_istat") for year, rows in panel.groupby("anno")}
    assert {len(rows) for rows in years.values()} == {7896}
    checked = 0
    for case in read_tsv(shared / "expected/tables.tsv"):
        source, check = case["file"].split("/")[0], case["check"].partition("to 2025-01-01: ")[2]
        if source not in ("mef", "dpc") or not check or check.startswith("mean"):
            continue
        rows, code, expected = (
            years[int(case["period"][:4])],
            case["territory"][:6],
            case["expected"],
        )
        cells = rows[COLUMNS.get(check, "contribuenti" if source == "mef" else "zona_sismica")]
        if check == "comuni filled":
            assert cells.count() == int(expected), case
        elif check == "comuni left empty":
            empty = rows[cells.isna()]
            assert (", ".join(empty.index + " " + empty["denominazione"]) or "none") == expected
        elif check == "comuni whose predecessors disagree":
            assert expected == "none" and "incomplete" not in set(rows["zona_sismica_status"])
        elif check.endswith("ratio of sums"):
            assert round(rows.at[code, "reddito_medio"], 2) == float(expected)
        elif expected == "empty":
            assert pd.isna(cells[code]) and rows.at[code, "contribuenti_status"] == "before_split"
        else:
            assert (cells.sum() if code == "Italy" else cells[code]) == int(expected), case
        checked += 1
    for case in read_tsv(shared / "expected/territories.tsv"):
        if case["check"] == "population_2011_on_comuni_of_2025-01-01":
            cells = years[2011]["popolazione"]
            found = cells.sum() if case["territory"] == "IT" else cells[case["territory"]]
            assert ("(no value)" if pd.isna(found) else str(int(found))) == case["expected"], case
            checked += 1
    assert checked > 200


def test_the_mergers_of_2026_are_followed(lake, shared):
    rows = mapslake.extract("istat_censimento_2011.popolazione", geography="2026-03-01")
    cases = [
        c
        for c in read_tsv(shared / "expected/territories.tsv")
        if "2011_on_comuni_of_2026" in c["check"]
    ]
    found = rows.set_index("codice_istat").loc[[case["territory"] for case in cases], "popolazione"]
    assert found.tolist() == [int(case["expected"]) for case in cases] != []


def test_a_mean_is_weighted_by_population_and_a_ratio_is_of_sums(lake):
    names = ["reddito_imponibile", "contribuenti_imponibile"]
    own = mapslake.extract(names, years=2011, geography=2011).dropna()
    own["weighted"] = own["exact"] = own[names[0]] / own[names[1]]
    rules = {"weighted": "mean", "exact": "ratio:reddito_imponibile/contribuenti_imponibile"}
    row = mapslake.harmonize(own, rules).set_index("codice_istat").loc["078157"]
    assert (round(row["weighted"], 2), round(row["exact"], 2)) == (11390.57, 11354.34)


def test_the_weight_datasets_add_up_to_the_published_totals(lake):
    def total(variable, **options):
        return mapslake.extract(variable, level="nazione", **options).iloc[:, -2].tolist()

    assert total("istat_popolazione.popolazione") == [59_030_133, 58_997_201]
    assert total("istat_censimento_2021.popolazione") == [59_030_133]
    assert total("istat_classificazioni_comuni.superficie_kmq") == [
        pytest.approx(302109.57, abs=0.01)
    ]


@pytest.mark.parametrize(
    ("level", "count"), [("regione", 20), ("provincia", 107), ("sll2021", 515)]
)
def test_a_roll_up_keeps_everybody(lake, level, count):
    rows = mapslake.extract("istat_censimento_2011.popolazione", level=level, geography=2024)
    assert (len(rows), rows["popolazione"].sum()) == (count, 59_433_744)


def test_a_comune_in_two_labour_systems_blanks_them_unless_they_are_joined(lake):
    variable = "istat_censimento_2021.popolazione"
    apart = mapslake.extract(variable, level="sll2011").set_index("denominazione")
    assert len(apart) == 611
    assert set(apart.loc[["CORIGLIANO CALABRO", "ROSSANO"], "popolazione_status"]) == {"incomplete"}
    joined = mapslake.extract(variable, level="sll2011", splits="join")
    assert joined["popolazione"].sum() == 59_030_133


def test_figures_of_provinces_roll_up_and_are_never_shared_out(lake, load, shared):
    keys = """territory: {level: provincia, istat: cod_prov, geography: 2021-01-01}
        period: 2011
        variables: {abitanti: {column: pop_res011, type: integer, rule: sum}}"""
    load("province", keys, shared / "data/ispra/province_pir.csv")
    rows = mapslake.extract("test_province", geography="2021-01-01").set_index("codice_istat")
    assert (len(rows), rows.at["001", "abitanti"]) == (107, 2_247_780)
    assert mapslake.extract("test_province", level="nazione")["abitanti"].item() == 59_433_744

    redrawn = mapslake.extract("test_province", geography="2026-01-01").set_index("codice_istat")
    assert set(redrawn.loc["112":, "abitanti_status"]) - {"observed"} == {"before_split"}
    published = set(rows["abitanti"])
    assert set(redrawn["abitanti"].dropna()) <= published
    with pytest.raises(mapslake.errors.MapslakeError, match="published by provincia"):
        mapslake.extract("test_province", level="comune")


def test_trento_and_bolzano_make_their_region_by_population(lake, load):
    keys = """territory: {level: regione, nuts: geo}
        period: 2021
        variables: {letti: {rule: mean}}"""
    load("regioni", keys, "geo,letti ITH1,100 ITH2,200 ITC1,7")
    rows = mapslake.extract("test_regioni").set_index("codice_istat")["letti"]
    assert rows["01"] == 7
    assert rows["04"] == pytest.approx((100 * 532_616 + 200 * 540_958) / 1_073_574)
