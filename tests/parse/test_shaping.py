"""Made-up tables against the real territories."""

from datetime import date

import pandas as pd
import pytest
import yaml

from mapslake.errors import FileError
from mapslake.lake import open_lake
from mapslake.parse.readers import Table
from mapslake.parse.source import SourceTable
from mapslake.parse.tables import parse_tables
from mapslake.registry.spec import DatasetSpec, FileSpec
from mapslake.statuses import Status
from mapslake.territories.history import load_history

ROMA, MILANO, AOSTA = "058091", "015146", "007003"
SUM = "variables: {v: {rule: sum}}\n"


@pytest.fixture(scope="module")
def history(copy_lake, real_foundation):
    with copy_lake(real_foundation) as settings, open_lake(settings) as lake:
        yield load_history(lake.db)


def make_spec(keys):
    base = {"title": "Test", "territory": {"istat": "codice"}}
    return DatasetSpec.model_validate(base | yaml.load(keys, yaml.CSafeLoader))


@pytest.fixture(scope="module")
def parse(history):
    """Parse tables written as `header|row|row`. Each takes the `files` entry at its position."""

    def parse(keys, *texts, year=2024, name="a.csv", title=""):
        spec, sources = make_spec(keys), []
        for text, entry in zip(texts, spec.files or [FileSpec()] * len(texts), strict=True):
            header, *rows = (line.split(";") for line in text.split("|"))
            table = Table.from_rows(header, rows)
            table.preamble = title
            sources.append(SourceTable(table, name, year, date(2025, 3, 4), entry))
        parsed = parse_tables(history, spec, sources)
        read = sum(len(source.table.cells) for source in sources)
        assert parsed.periods["first_row_count"].sum() + len(parsed.left_out) == read
        ids = pd.Index(parsed.figures["territory_id"])
        codes = history.describe(ids.unique(), date(2024, 12, 31))["codice_istat"]
        parsed.figures["code"] = codes[ids].to_numpy()
        return parsed

    return parse


def cells(parsed, variable="v", *by):
    """Return each figure by code and further columns: its value, or its status if it has none."""
    return {
        (row["code"], *(row[column] for column in by)) if by else row["code"]: (
            Status(row[f"{variable}_status"]).name if pd.isna(row[variable]) else row[variable]
        )
        for row in parsed.figures.to_dict("records")
    }


def outcomes(parsed):
    return dict(zip(parsed.left_out["row_number"], parsed.left_out["outcome"], strict=True))


def test_a_figure_with_no_key_is_rejected_and_a_footnote_set_aside(parse):
    parsed = parse(SUM, f"codice;v|{ROMA};1|;77|;7x|Fonte: prova;|;(a) dato di prova|Totale;1")
    assert outcomes(parsed) == {2: "rejected", 3: "rejected"} | dict.fromkeys(
        [4, 5, 6], "set_aside"
    )
    assert parsed.totals[["is_total", "v"]].values.tolist() == [[True, 1]]


def test_a_bad_value_rejects_its_row_and_names_the_cell(parse):
    parsed = parse(SUM, f"codice;v|{ROMA};1|{MILANO};1O")
    assert cells(parsed) == {ROMA: 1}
    assert parsed.left_out["reason"].tolist() == ["In the column 'v', '1O' is not a number."]


def test_two_rows_for_one_comune_both_go_through(parse):
    figures = parse(SUM, f"codice;v|{ROMA};1|{MILANO};5|{ROMA};1").figures
    assert figures.loc[figures["code"] == ROMA, "row_number"].tolist() == [1, 3]


def test_a_printed_total_settles_the_format_only_if_one_reading_adds_up(parse):
    assert cells(parse(SUM, f"codice;v|{ROMA};1.234|{MILANO};567|Totale;1.801"))[ROMA] == 1234
    with pytest.raises(FileError, match=r"column 'v'.*`decimal"):
        parse(SUM, f"codice;v|{ROMA};1.234|{MILANO};1.001|Totale;2.235")


def test_rows_that_are_left_out_still_settle_their_column(parse):
    table = f"codice;ora;v|{ROMA};3;0,5|{ROMA};8;1.234"
    assert cells(parse(SUM + "where: {ora: 8}", table)) == {ROMA: 1234}


def test_a_dataset_of_yearly_files_never_takes_the_download_date(parse):
    with pytest.raises(FileError, match="--year"):
        parse(SUM + "files: [{mirror: a.csv, years: 2020}]", f"codice;v|{ROMA};1", year=None)


def test_the_latest_date_of_a_territory_can_be_kept(parse):
    keys = "rows: parts\nvariables: {v: {type: date, aggregate: max}}"
    table = f"codice;v|{ROMA};13/01/2020|{ROMA};02/03/2020|{AOSTA};|{AOSTA};02/03/2020"
    assert cells(parse(keys, table)) == {ROMA: "2020-03-02", AOSTA: "incomplete"}


def test_a_renamed_column_fails_unless_this_edition_may_lack_it(parse):
    keys = "variables: {v: {}, w: {column: Reddito, required: 2020-}}"
    with pytest.raises(FileError, match=r"no column 'Reddito'.*Did you mean 'Redditi'"):
        parse(keys, f"codice;v;Redditi|{ROMA};1;2")
    assert "w" not in parse(keys, f"codice;v|{ROMA};1", year=2019).figures


def test_filtered_rows_are_set_aside_and_never_typed(parse):
    keys = SUM + "where: {ora: [8], tipo: {not: x}, anno: '{year}'}"
    rows = f"{ROMA};8.0;a;2024;1|{ROMA};3;a;2024;?|{ROMA};8;X;2024;3|{ROMA};8;a;2025;4"
    parsed = parse(keys, f"codice;ora;tipo;anno;v|{rows}")
    assert cells(parsed) == {ROMA: 1}
    assert outcomes(parsed) == dict.fromkeys([2, 3, 4], "set_aside")


def test_a_long_file_gives_each_measure_its_variable(parse):
    keys = (
        "variables: {v: {column: OBS_VALUE, where: {M: A}}, w: {column: OBS_VALUE, where: {M: B}}}"
    )
    header = "codice;M;OBS_VALUE;OBS_STATUS;UNIT_MULT"
    parsed = parse(keys, f"{header}|{ROMA};A;1.234;e;3|{ROMA};B;;c;|{MILANO};B;7;;|{ROMA};C;9;;")
    assert cells(parsed) == {ROMA: 1234, MILANO: "incomplete"}
    assert cells(parsed, "w") == {ROMA: "suppressed", MILANO: 7}
    assert parsed.figures["v_status"].iloc[0] == Status.provisional
    with pytest.raises(FileError, match=r"no row meets the `where` of w.*'B2'"):
        parse(keys, f"{header}|{ROMA};A;1;;|{ROMA};B2;1;;")


def test_years_and_dimensions_may_be_spread_across_columns(parse):
    keys = """
    dimensions: {sesso: {total: totale, values: {M: maschi}}}
    variables: {v: {column: 'Età {year} - {sesso}'}, w: {column: 'Saldo {year-1}-{year}'}}
    """
    header = (
        "codice;ETA 2019 - M;Età 2019 - Totale;Età 2020 - Totale;Saldo 2019-2020;Saldo 2010-2019"
    )
    parsed = parse(keys, f"{header}|{ROMA};1;2;3;4;5|{MILANO};;;6;7;8", year=None)
    assert cells(parsed, "v", "period", "sesso") == {
        (ROMA, "2019", "maschi"): 1,
        (ROMA, "2019", "totale"): 2,
        (ROMA, "2020", "totale"): 3,
        (MILANO, "2020", "totale"): 6,
    }
    assert parsed.figures["w"].dropna().tolist() == [4, 7]
    assert parsed.periods["row_count"].tolist() == [1, 2]


def test_an_added_total_is_never_a_partial_sum(parse):
    keys = "dimensions: {d: {total: tutti, add_total: true}}\nvariables: {v: {rule: sum}, t: {}}"
    rows = f"{ROMA};a;1;5|{ROMA};b;2;5|{MILANO};a;1;5|{MILANO};b;*;5|{AOSTA};a;1;5"
    parsed = parse(keys, f"codice;d;v;t|{rows}")
    parsed.figures = parsed.figures[parsed.figures["d"] == "tutti"]
    assert cells(parsed) == {ROMA: 3, MILANO: "suppressed", AOSTA: "incomplete"}
    assert set(cells(parsed, "t").values()) == {"incomplete"}


@pytest.mark.parametrize("total", ["null", "tutti", "tutti, add_total: true"])
def test_an_undeclared_total_is_not_taken_for_a_part(parse, total):
    with pytest.raises(FileError, match="'Totale'"):
        parse(
            SUM + f"dimensions: {{d: {{total: {total}}}}}", f"codice;d;v|{ROMA};a;1|{ROMA};Totale;1"
        )


def test_parts_are_summed_and_a_missing_part_empties_the_sum(parse):
    rows = f"{ROMA};1|{ROMA};2|{MILANO};1|{MILANO};n.d.|{AOSTA};1|{AOSTA};x1"
    parsed = parse(SUM + "rows: parts", f"codice;v|{rows}")
    assert cells(parsed) == {ROMA: 3, MILANO: "suppressed", AOSTA: "incomplete"}


def test_rates_are_not_summed_by_default():
    with pytest.raises(ValueError, match="rule sum or an `aggregate`"):
        make_spec("rows: parts\nvariables: {tasso: {rule: mean}}")


def test_rows_that_should_repeat_a_value_must_agree(parse):
    keys = "rows: parts\nvariables: {v: {type: string}}"
    assert cells(parse(keys, f"codice;v|{ROMA};a|{ROMA};a")) == {ROMA: "a"}
    with pytest.raises(FileError, match="rows 1, 2"):
        parse(keys, f"codice;v|{ROMA};a|{ROMA};b")


LIST = """
territory: {istat: codice, covers: "Valle d'Aosta"}
variables:
  v: {aggregate: count, type: integer, rule: sum, where: {tipo: a}}
  sedi: {aggregate: distinct, column: id, type: integer, rule: sum}
  ha_b: {aggregate: any, type: boolean, where: {tipo: b}}
"""
FACILITIES = f"codice;id;tipo|{AOSTA};1;a|{AOSTA};1;a|007001;2;b"


def test_a_complete_list_has_zeros_only_in_the_area_that_it_covers(parse):
    parsed = parse(LIST + "rows: complete_list", FACILITIES)
    assert len(parsed.figures) == 74
    assert {code: n for code, n in cells(parsed).items() if n != 0} == {AOSTA: 2}
    assert {code: n for code, n in cells(parsed, "sedi").items() if n} == {AOSTA: 1, "007001": 1}
    assert {code for code, flag in cells(parsed, "ha_b").items() if flag != 0} == {"007001"}


def test_a_file_gives_no_zeros_for_a_variable_that_it_lacks(parse):
    keys = """
    rows: complete_list
    files:
      - {territory: {covers: Lazio}}
      - {territory: {covers: Lombardia}, variables: {v: null}}
    variables: {n: {aggregate: count}, v: {rule: sum}}
    """
    parsed = parse(keys, f"codice;v|{ROMA};5", f"codice;id|{MILANO};1")
    assert (cells(parsed)["058001"], cells(parsed)["015002"]) == (0, "incomplete")
    assert cells(parsed, "n")["015002"] == 0


def test_any_other_list_has_no_zeros(parse):
    assert cells(parse(LIST + "rows: list", FACILITIES)) == {AOSTA: 2, "007001": "incomplete"}


def test_a_list_that_omits_whole_regions_does_not_cover_them(parse):
    keys = "rows: complete_list\nvariables: {v: {aggregate: count}}"
    periods = parse(keys, f"codice;id|{AOSTA};1").periods
    assert periods[["expected_count", "covered_count"]].values.tolist() == [[7896, 74]]


def test_other_columns_mark_figures_as_grouped_or_provisional(parse):
    keys = SUM + "grouped: {di: {not: Comune}}\nprovisional: {nota: p}"
    rows = f"{ROMA};Comune;p;1|{MILANO};Consorzio;;9|{AOSTA};Consorzio;;"
    statuses = parse(keys, f"codice;di;nota;v|{rows}").figures["v_status"].tolist()
    assert statuses == [Status.provisional, Status.grouped, Status.grouped]


def test_files_of_one_batch_may_differ_in_key_columns_and_scale(parse):
    keys = """
    files:
      - {variables: {w: null}}
      - {variables: {v: null, w: {column: migliaia, scale: 1000}}, decimal: ",",
         territory: {istat: null, cadastral: catasto, geography: 2023-01-01}}
    variables: {v: {}, w: {}}
    """
    parsed = parse(keys, f"codice;v|{ROMA};1", "catasto;migliaia|H501;1,234")
    assert parsed.figures[["code", "v", "w"]].values.tolist() == [[ROMA, 1, 1234]]
    assert parsed.periods["geography_date"].tolist() == [date(2023, 1, 1)]


@pytest.mark.parametrize(
    ("period", "context", "expected"),
    [
        ("null", {}, "2024"),
        ("null", {"year": None}, "2025-03-04"),
        ("{length: month}", {"year": None}, "2025-03"),
        ("{shift: -1}", {}, "2023"),
        ("{length: school_year}", {}, "2024/25"),
        ("2024-Q2", {}, "2024-Q2"),
        ("2011-12", {"year": None}, "2011-12"),
        ("quando", {}, "2024-01-01"),
        ("{column: quando, length: year}", {}, "2024"),
        ("{found_in: title}", {"title": "Estrazione del 21 agosto 2024"}, "2024-08-21"),
        ("{found_in: file_name}", {"name": "impianti_20240416.csv"}, "2024-04-16"),
        (
            r"{found_in: file_name, pattern: '_(\d{6})_', format: '%y%m%d'}",
            {"name": "Report_240331_Comuni.csv"},
            "2024-03-31",
        ),
    ],
)
def test_the_period_comes_from_where_the_spec_says(parse, period, context, expected):
    parsed = parse(SUM + f"period: {period}", f"codice;quando;v|{ROMA};01/01/2024;1", **context)
    assert parsed.periods["period"].tolist() == [expected]


def test_a_file_of_another_year_is_refused(parse):
    table = f"codice;anno;v|{ROMA};2024;1|{ROMA};2023;1"
    with pytest.raises(FileError, match=r"row 2, gives the period 2023.*edition of 2024"):
        parse(SUM + "period: anno", table)
    assert len(parse(SUM + "period: {column: anno, any_year: true}", table).periods) == 2


def test_a_figure_with_no_period_is_rejected_but_a_total_needs_none(parse):
    parsed = parse(SUM + "period: anno", f"anno;codice;v|2024;{ROMA};1|;{MILANO};2|Totale;;3")
    assert outcomes(parsed) == {2: "rejected", 3: "set_aside"}
    assert parsed.totals[["period", "v"]].values.tolist() == [["2024", 3]]


@pytest.mark.parametrize("table", ["codice;v", "codice;v|Totale;1"])
def test_a_table_with_no_territory_is_refused(parse, table):
    with pytest.raises(FileError, match="Check the file"):
        parse(SUM, table)


def test_a_published_ratio_is_in_the_unit_of_its_quotient(parse):
    keys = "variables: {a: {rule: sum}, b: {rule: sum}, v: {ratio: [a, b], column: v, scale: 100}}"
    assert cells(parse(keys, f"codice;a;b;v|{ROMA};1;2;50")) == {ROMA: 50}
    with pytest.raises(FileError, match=r"0\.01 times"):
        parse(keys, f"codice;a;b;v|{ROMA};1;2;0.5")


def test_namesakes_that_are_set_aside_get_no_zero(parse):
    keys = """
        territory:
          name: nome
          corrections: [{name: Livo, to: set_aside, reason: Two comuni have this name}]
        rows: complete_list
        variables: {v: {aggregate: count, rule: sum}}
    """
    counts = cells(parse(keys, "nome|Roma|Livo"))
    assert (counts[ROMA], counts[MILANO]) == (1, 0)
    assert not {"013130", "022106"} & set(counts)


def test_a_list_covers_the_provinces_of_a_region_that_has_a_row(parse):
    keys = """
        territory: {level: provincia, name: nome, covers: [Lombardia, Molise]}
        rows: complete_list
        variables: {v: {aggregate: count, rule: sum}}
    """
    periods = parse(keys, "nome|Lodi").periods
    assert periods[["expected_count", "covered_count"]].to_numpy().tolist() == [[14, 12]]


def test_a_code_kept_as_text_gets_its_zeros_back(parse):
    keys = "variables: {v: {type: string, digits: 6}}"
    parsed = parse(keys, f"codice;v|{ROMA};1125|{MILANO};|{AOSTA};n.d.")
    assert cells(parsed) == {ROMA: "001125", MILANO: "incomplete", AOSTA: "suppressed"}


def test_a_predecessors_part_is_neither_dropped_nor_added_without_a_correction(parse):
    keys, table = f"{SUM}rows: parts\n", "codice;v|025075;5|025075;1|025002;2"
    [left] = parse(keys, table).left_out.itertuples()
    assert (left.row_number, left.outcome) == (3, "rejected")
    assert "part of Setteville (025075)" in left.reason
    for to, total in (("025075", 8), ("ignored", 6)):
        fix = f"[{{istat: '025002', to: '{to}', reason: Checked}}]"
        corrected = parse(f"{keys}territory: {{istat: codice, corrections: {fix}}}", table)
        assert corrected.figures["v"].tolist() == [total]


def test_a_misspelling_in_many_periods_leaves_suggestions_for_the_others(parse):
    days = pd.date_range("2024-01-01", periods=101).strftime("%Y-%m-%d")
    rows = ["nome;giorno;v", *(f"Milamo;{day};1" for day in days), "Tornio;2024-12-31;1"]
    parsed = parse(SUM + "territory: {name: nome}\nperiod: giorno", "|".join(rows))
    assert parsed.left_out["suggestion"].str.contains("The file means").sum() == 102
