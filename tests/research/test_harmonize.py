import json
from dataclasses import replace

import pandas as pd
import pytest

import mapslake
from mapslake.errors import MapslakeError
from mapslake.notebook import MapslakeWarning
from tests.support import cli

PARTS = ["078044", "078108"]  # Corigliano Calabro and Rossano, merged in 2018.


def carry(columns, rules=None, **options):
    return mapslake.harmonize(pd.DataFrame(columns), rules or {"*": "sum"}, **options)


@pytest.mark.parametrize(
    ("codes", "expected"),
    [
        (["025042", "025064", "025002"], {"025075": 3}),  # Two mergers in a row.
        (["041044", "041032"], {"041044": 2}),  # An incorporation.
        (["018026", "018002"], {"018026": 2}),  # The same, with a new name.
        (["024103", "024044"], {"024128": 2}),  # The same name for a new comune.
        (["058057", "058121"], {"058057": 2}),  # Boville went back into Marino.
        (["015027", "015250"], {"015027": 1, "015250": 1}),  # Baranzate lived twice.
        (["104017", "107003"], {"113017": 1, "119003": 1}),  # Sardinia's codes.
        (["097080", "025052", "041039"], {"016215": 1, "030189": 1, "099023": 1}),
        (["018094", "018082", "024027", "024071"], {"018094": 2, "024129": 2}),
        (["E667", "H501"], {"017092": 1, "058091": 1}),  # Lonato's former cadastral code.
    ],
)
def test_the_hard_cases_reach_todays_comuni(lake, codes, expected):
    rows = carry({"codice": codes, "n": 1}, geography="2026-03-01").dropna()
    assert dict(zip(rows["codice_istat"], rows["n"], strict=True)) == expected


def test_a_missing_predecessor_never_gives_a_partial_sum(lake):
    rows = carry({"codice": ["041044"], "anno": 2015, "n": 1})
    assert rows["n"].isna().all() and rows["n_status"].tolist() == ["incomplete"]


def test_a_real_file_keeps_its_total_and_lists_what_it_leaves_out(lake, shared, tmp_path):
    file = next((shared / "data/mef").glob("*comunale_CSV_2011.csv"))
    rules = ["--rule", "*=drop", "--rule", "Numero contribuenti=sum"]
    output = tmp_path / "out.csv"
    done = cli(lake.settings, "harmonize", file, *rules, "--geography", "2024", "-o", output)
    assert done.returncode == 0, done.stderr
    rows = pd.read_csv(output, dtype={"codice_istat": str}).set_index("codice_istat")
    assert rows["Numero contribuenti"].sum() == 41_319_347
    assert rows.at["078157", "Numero contribuenti"] == 52_526
    assert "The rows name the comuni of 201" in done.stderr
    left_out = json.loads((tmp_path / "out.csv.codebook.json").read_text())["left_out"]
    assert all(row["reason"] in done.stderr for row in left_out)


def test_a_file_saved_by_an_italian_spreadsheet_reads_like_a_clean_one(lake, tmp_path):
    text = "Spesa\n\nComune;Codice;Spesa €\n"
    text += "Corigliano;78044;1.200,5\nRossano;78108;99,5\nTotale;;1.300"
    (tmp_path / "own.csv").write_text(text, encoding="cp1252")
    rows = mapslake.harmonize(tmp_path / "own.csv", {"spesa €": "sum"})
    assert rows.to_numpy().tolist() == [["078157", "Corigliano-Rossano", 1300, "merged"]]
    assert [row["outcome"] for row in rows.attrs["codebook"]["left_out"]] == ["total"]


def test_names_do_where_there_are_no_codes(lake):
    rows = carry({"comune": ["Castro", "None"], "provincia": ["LE", "TO"], "n": [1, 2]})
    assert rows["codice_istat"].tolist() == ["001168", "075096"]


def test_extra_keys_and_text_are_kept(lake):
    columns = {"cod": PARTS * 2, "sesso": list("MMFF"), "n": [1, 2, 3, 4], "nota": list("aabc")}
    rows = carry(columns).fillna({"nota": ""})
    assert rows[["sesso", "n", "nota", "nota_status"]].to_numpy().tolist() == [
        ["M", 3, "a", "merged"],
        ["F", 7, "", "incomplete"],
    ]


def test_an_unknown_code_is_listed(lake):
    with pytest.warns(MapslakeWarning, match="row 2: cod '999999'"):
        assert carry({"cod": [*PARTS, "999999"], "n": 1})["n"].tolist() == [2]


def test_mean_area_weighs_by_area(lake):
    value = carry({"cod": PARTS, "v": [1.0, 0.0]}, {"v": "mean_area"})["v"].item()
    assert value == pytest.approx(195.64 / (195.64 + 150.92), abs=0.005)


@pytest.mark.parametrize(
    ("columns", "rules", "message"),
    [
        ({"nati": 1, "tasso": 0.5}, {"nati": "sum"}, "--rule tasso=mean"),
        ({"cod": PARTS[:1] * 2, "n": 1}, None, "rows 0 and 1 are duplicates"),
        ({"n": ["1.234", "5.678"]}, None, "--decimal"),
        ({"n": ["1", "about 2"]}, None, "row 1, column 'n': 'about 2' is not a number"),
        ({"cod": [*PARTS, "058091"], "a": 1, "n": ["n.d.", "n.d.", "5"]}, {"a": "sum"}, "n=sum"),
        ({"n": 1}, {"n": "total"}, "no rule 'total'"),
        ({"nati": 1}, {"nato": "sum"}, "Did you mean 'nati'"),
        ({"a": 1, "b": 2, "pct": 50}, {"pct": "ratio:a/b"}, "about 100 times a/b"),
        ({"cod_polo": ["058091", "015146"], "n": 1}, None, "--code-column"),
        ({"cod": ["x", "y"], "n": 1}, None, "no column holds ISTAT codes"),
    ],
)
def test_what_is_in_doubt_is_refused(lake, columns, rules, message):
    with pytest.raises(MapslakeError, match=message):
        carry({"cod": PARTS} | columns, rules)


def test_an_empty_lake_loads_its_territories_and_weights_first(
    copy_lake, sample_foundation, tmp_path
):
    (tmp_path / "own.csv").write_text("codice,n\n999999,1\n")
    with copy_lake() as settings:
        settings = replace(settings, mirror=sample_foundation.mirror)
        done = cli(settings, "harmonize", tmp_path / "own.csv", "--rule", "n=mean")
    assert "foundation: loaded" in done.stderr and "loading the censuses" in done.stderr


@pytest.mark.parametrize("padding", [None, 0])
def test_the_padding_of_a_balanced_panel_does_not_displace_figures(lake, padding):
    codes = ["025042", "025064", "025070", "041044", "041032"]
    values = [1, 2, padding, 10, 20, padding, padding, 4, 40, padding]
    rows = carry(
        {"codice": codes * 2, "anno": [2012] * 5 + [2021] * 5, "n": values}, geography=2022
    )
    assert rows[["codice_istat", "anno", "n"]].to_numpy().tolist() == [
        ["025070", 2012, 3],
        ["025070", 2021, 4],
        ["041044", 2012, 30],
        ["041044", 2021, 40],
    ]
