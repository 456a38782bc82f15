"""What a draft makes of small made-up files."""

import numpy as np
import pytest

from mapslake.errors import MapslakeError
from mapslake.parse.infer.headers import name_variable
from mapslake.parse.infer.rules import suggest_rule


def test_the_key_is_found_by_its_cells_and_not_by_its_header(new_from):
    # Each of these years and figures is also the code of a comune.
    draft = new_from("anno,a,b,abitanti", "2010,Agliè,1001,2010", "2010,Airasca,1002,3012")
    assert draft.spec.territory.key_columns == {"istat": ("b",), "name": ("a",)}
    assert list(draft.spec.variables) == ["abitanti"]


def test_a_postcode_is_not_taken_for_the_code(new_from):
    draft = new_from("comune,codice,n", "Agliè,10011,1", "Airasca,10060,2")
    assert draft.spec.territory.key_columns == {"name": ("comune",)}


def test_a_code_may_come_in_two_columns(new_from):
    draft = new_from("cod_prov,cod_com,n", "58,91,1", "15,146,2")
    assert draft.spec.territory.key_columns == {
        "istat": ("cod_com",),
        "istat_province": ("cod_prov",),
    }


@pytest.mark.parametrize("level", ["comune", "provincia"])
def test_the_header_tells_a_province_from_its_capital(new_from, level):
    assert new_from(f"{level},n", "Roma,1", "Milano,2").spec.territory.level == level


def test_a_printed_total_settles_the_number_format_and_the_rule(new_from):
    draft = new_from("comune;x1", "Roma;1.234", "Milano;987", "Totale;2.221")
    assert draft.trial.figures["x1"].tolist() == [1234, 987]
    assert draft.spec.variables["x1"].rule == "sum"


def test_a_total_that_is_a_mean_forbids_the_sum(new_from):
    draft = new_from("comune,spesa totale", "Roma,900", "Milano,100", "Totale,640")
    assert draft.spec.variables["spesa_totale"].rule == "none"


def test_an_ambiguous_column_is_left_to_the_user(new_from):
    draft = new_from("comune;valore", "Roma;1.234", "Milano;2.345")
    assert "may have a thousands mark" in draft.obstacles and "Decide" in draft.text
    assert draft.spec.checks.coverage == 0  # So that `decimal` is the only edit needed.


def test_years_across_columns_become_one_variable(new_from):
    figures = new_from("comune,Nati 2021,Nati 2022", "Roma,1,2").trial.figures
    assert figures[["period", "nati"]].to_numpy().tolist() == [["2021", 1], ["2022", 2]]


def test_a_recurring_column_is_a_dimension(new_from):
    rows = [
        f"{c},{s},{n}" for c in ("Roma", "Pisa") for s, n in (("M", 1), ("F", 2), ("Totale", 3))
    ]
    dimensions = new_from("comune,sesso,nati", *rows).spec.dimensions
    assert {name: d.total for name, d in dimensions.items()} == {"sesso": "Totale"}


def test_a_repeated_row_is_never_added_up(new_from):
    draft = new_from("comune,nati", "Roma,1", "Pisa,2", "Roma,1")
    assert draft.spec.rows == "figures" and "Row 4 repeats" in draft.obstacles


def test_only_rows_that_say_they_have_no_place_are_set_aside(new_from):
    draft = new_from("comune,nati", "Roma,1", "Pisa,2", "Bari,2", "Non indicato,3", "Milnao,4")
    assert [c.name for c in draft.spec.territory.corrections] == [("Non indicato",)]
    assert "Milnao" in draft.obstacles


def test_headers_stay_text_in_the_yaml(new_from):
    headers = ["a: b # c", "*ref", "!!python/name:os", "{year} x", "null", "- [d]", "<<e"]
    draft = new_from(";".join(["comune", *headers]), "Roma;1;2;3;4;5;6;7", name="a [1]{x}_2020.csv")
    assert draft.trial.figures[list(draft.spec.variables)].iloc[0].tolist() == list(range(1, 8))


def test_a_file_with_no_places_is_refused(new_from):
    with pytest.raises(MapslakeError, match=r"no column .* 'colore'"):
        new_from("colore,n", "rosso scuro,1")


def test_names_are_unique_short_and_not_reserved():
    names = []
    for header in ["Anno", "Età %", "età (%)", "2020", "x", "x status", "€", *["molto " * 20] * 2]:
        names.append(name_variable(header, names))
    assert names[:6] == ["anno_2", "eta_pct", "eta_pct_2", "valore_2020", "x", "x_status_2"]
    assert len(set(names)) == 9 and max(map(len, names)) <= 56


@pytest.mark.parametrize(
    "header",
    [
        *("Reddito medio", "Spesa pro capite", "Abitanti/kmq", "Stranieri %", "Codice imprese"),
        *("Nati per 1.000 abitanti", "Latitudine", "Densità popolazione", "Numero civico", "V12"),
    ],
)
def test_what_may_not_add_up_gets_no_rule(header):
    assert suggest_rule(header, np.array([1.0, 40, 900])).rule == "none"
