"""Drafts of publishers' files, unedited, against figures worked out from those files."""

import pytest

IRPEF = "mef/Redditi_e_principali_variabili_IRPEF_su_base_"


@pytest.mark.parametrize(
    ("file", "variable", "period", "total"),
    [
        (f"{IRPEF}comunale_CSV_2023.csv", "numero_contribuenti", "2023", 42_564_356),
        (
            "agcom/Reportistica_250331_Comuni.csv",
            "famiglie_residenti_calcolato",
            "2025-03-31",
            24_009_794,
        ),
        ("arpae/Open-data_PROD_RU_2010-2016.csv", "ru_kg", "2016", 2_969_292_861),
        ("dpc/dpc-covid19-ita-province-20221231.csv", "totale_casi", "2022-12-31", 24_719_382),
        ("istat/tavole_nidi_2023.xlsx", "utenti_b", "2023", 211_659),
        ("sose/dati_2015.csv", "popolazione", "2015", 10_822_609),
    ],
)
def test_a_draft_finds_key_period_and_sums(new, shared, file, variable, period, total):
    draft = new(shared / "data" / file)
    figures = draft.trial.figures
    assert not draft.obstacles
    assert draft.spec.variables[variable].rule == "sum"
    assert figures.loc[figures["period"] == period, variable].sum() == total


def test_rates_and_coordinates_are_never_summed(new, shared):
    spec = new(shared / "data/arpae/Open-data_PROD_RU_2010-2016.csv").spec
    assert {name: variable.rule for name, variable in spec.variables.items()} == {
        **dict.fromkeys(["abitanti", "rd_kg", "ri_kg", "ru_kg"], "sum"),
        **dict.fromkeys(["rd_pct", "ri_kg_ab", "ru_kg_ab"], "none"),
    }
    assert spec.territory.covers == ("Emilia-Romagna",)


def test_minus_one_among_counts_is_no_figure(new, shared):
    figures = new(shared / "data/ispra/comuni_pir.csv").trial.figures
    assert figures["pop_idr_p3"].sum() == 2_431_847


def test_classes_with_letters_are_text(new, shared):
    figures = new(shared / "data/dpc/classificazione2024.csv").trial.figures
    assert (figures["zona_sismica"] == "1").sum() == 800


def test_the_postcodes_of_a_comune_are_added_up(new, shared):
    draft = new(shared / f"data/{IRPEF}subcomunale_CSV_2022.zip")
    assert draft.spec.rows == "parts"
    assert 496_076 in set(draft.trial.figures["numero_contribuenti"])  # Napoli's 25 rows.


def test_a_list_of_facilities_is_counted(new, shared):
    draft = new(shared / "data/miur/SCUANAAUTPAR20252620250901.csv")
    assert (draft.spec.rows, draft.trial.figures["numero"].sum()) == ("list", 68)


def test_an_sdmx_file_keeps_its_total_apart(new, shared):
    draft = new(shared / "data/istat/sdmx_22_289_aglie_by_sex.csv")
    figures = draft.trial.figures.query("period == '2025'")
    assert draft.spec.dimensions["sex"].total == "9"
    assert figures.set_index("sex")["jan"].to_dict() == {"1": 1246, "2": 1339, "9": 2585}
