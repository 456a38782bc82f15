import random

import numpy as np
import pandas as pd
import pytest

from mapslake.parse.dates import find_periods, read_dates, read_periods
from mapslake.parse.numbers import AmbiguousError
from mapslake.parse.values import read_values
from mapslake.registry.variables import VariableSpec
from mapslake.statuses import Status


def column(*texts):
    return pd.Series(texts, index=range(2, len(texts) + 2), dtype="str")


def read(texts, native=None, **keys):
    """Return each cell's value, or else "bad" or its status."""
    typed = read_values(column(*texts), VariableSpec(**keys), native)
    return [
        "bad" if at in typed.problems else Status(status).name if status else value
        for at, (value, status) in enumerate(zip(typed.values, typed.statuses, strict=True))
    ]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["1.234", "12,5"], [1234, 12.5]),
        (["1.234", "12.5"], [1.234, 12.5]),
        (["1.234", "0.123"], [1.234, 0.123]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1,234", "1.234,5"], [1.234, 1234.5]),
        ([",8", "-,5", "+3"], [0.8, -0.5, 3]),
        (["1 234,5", "1\xa0234", "1'234"], [1234.5, 1234, 1234]),
        (["94,24%", "€ 1.200,50", "3 €", "−2"], [94.24, 1200.5, 3, -2]),
        (["1,5E+03", "2e-2"], [1500, 0.02]),
        (["1,5", "2,5", "3,5", "4.5"], [1.5, 2.5, 3.5, "bad"]),
        (["1.23.4", "12x", "inf", "1e999", "1 2", "####", "0x10"], ["bad"] * 7),
        (["inf", "1"], ["bad", 1]),
        (["-1.7976931348623157e308", "1e30"], ["bad", 1e30]),
        (["12-", "3"], [-12, 3]),
        (["1.234,5-", "2,5- €", "-€ 7", "-3-", "12,-", "3-4"], [-1234.5, -2.5, -7, *["bad"] * 3]),
        (["(1.200,50 €)", "€ (3)", "(€ 4)", "(12)", "(3,4)"], [-1200.5, -3, -4, "bad", "bad"]),
    ],
)
def test_a_column_settles_its_own_number_format(texts, expected):
    assert read(texts) == expected


@pytest.mark.parametrize(
    ("texts", "keys"),
    [
        (["1.234", "567"], {}),
        (["1,234", "n.d."], {}),
        (["1.234", "1,5", "2.5"], {}),
        (["1.234"] * 500 + ["12.34"], {}),
        (["12.000", "7.000", "0"], {"type": "integer"}),
        (["1.234", "5678"], {"type": "integer"}),
        (["1.234", "12"], {"type": "integer", "scale": 1000}),
    ],
)
def test_an_ambiguous_column_is_refused_with_the_key_to_set(texts, keys):
    with pytest.raises(AmbiguousError, match=r"row \d+: .*`decimal"):
        read(texts, **keys)


def test_whole_numbers_or_the_spec_settle_a_thousands_mark():
    assert read(["2.644", "462"], type="integer") == [2644, 462]
    assert read(["12.000", "462"], type="integer") == [12000, 462]
    assert read(["1.234", "1.5"], decimal=",") == [1234, "bad"]
    assert read(["1.234"], decimal=".") == [1.234]


def test_cells_stored_as_numbers_neither_follow_nor_settle_the_format_of_text():
    native = np.array([True, False, False])
    assert read(["1.234", "1.234", "2,5"], native) == [1.234, 1234, 2.5]
    with pytest.raises(AmbiguousError):
        read(["1.5", "1.234", "7"], native)


def test_numbers_survive_both_formats():
    chance = random.Random(1)
    for _ in range(100):
        digits = chance.choice([0, 1, 2, 3, 4])
        numbers = [round(chance.uniform(-1, 1) * 10 ** chance.randrange(9), digits) for _ in "abc"]
        texts = [f"{number:{chance.choice(['', ','])}.{digits}f}" for number in numbers]
        for spelling in (texts, [text.translate(str.maketrans(",.", ".,")) for text in texts]):
            try:
                assert read(spelling) == numbers
            except AmbiguousError:
                assert digits in (0, 3)


def test_a_withheld_value_is_neither_zero_nor_an_error():
    marks = ["n.d.", "N.D.", "*", "**", "....", "…", "-", ":", "<3", "Non Disponibile"]
    assert read([*marks, "0"]) == [*["suppressed"] * len(marks), 0]
    assert read(["-1", "-1.0", "-2"], suppressed=["-1"]) == ["suppressed", "suppressed", -2]


def test_a_blank_means_what_the_spec_says():
    assert read(["", "null", "NaN"]) == ["incomplete"] * 3
    assert read(["", "1"], blank="suppressed") == ["suppressed", 1]
    assert read(["", "*"], blank="zero") == [0, "suppressed"]
    assert read(["-", "5"], values={"-": "0"}) == [0, 5]


def test_an_integer_is_whole_and_exact():
    texts = ["2562.0", "2.5", "9007199254740991", "9007199254740993"]
    assert read(texts, type="integer") == [2562, "bad", 2**53 - 1, "bad"]
    assert read(["1.1", "0.007"], type="integer", scale=1000) == [1100, 7]


def test_na_and_none_are_text():
    texts = ["NA", "None", "n.d.", ""]
    assert read(texts, type="string") == ["NA", "None", "suppressed", "incomplete"]


def test_an_accent_is_the_same_however_it_is_stored():
    assert read(["Citta\u0300"], type="string") == ["Città"]


def test_booleans_are_read_in_both_languages():
    assert read(["SÌ", "no", "X", "FALSE", "forse"], type="boolean") == [1, 0, 1, 0, "bad"]


@pytest.mark.parametrize(
    ("label", "spellings"),
    [
        ("2023", ["2023", "2023.0", "2.023", "Anno 2023"]),
        ("2025/26", ["2025/26", "2025/2026", "2025-2026", "202526", "a.s. 2025/26"]),
        ("2023-Q2", ["2023-Q2", "2023Q2", "T2 2023", "II trimestre 2023", "2° trim. 2023"]),
        ("2023-05", ["2023-05", "202305", "2023M05", "05/2023", "maggio 2023", "mag-23"]),
        ("2023-05-17", ["2023-05-17T17:00:00", "20230517", "17/05/2023", "5/17/2023", "17.5.23"]),
        ("2023-05-17", ["17 maggio 2023", "May 17, 2023", "17-MAG-23", "17/05/2023 00:00"]),
        ("", ["", "Totale", "2023-13", "31/02/2023", "2006-2012", "12"]),
    ],
)
def test_periods_are_read_in_their_usual_spellings(label, spellings):
    assert {text: read_periods(column(text)).iloc[0] for text in spellings} == dict.fromkeys(
        spellings, label
    )


def test_day_and_month_are_never_guessed():
    with pytest.raises(AmbiguousError, match=r"2024-02-01 or 2024-01-02. Set `date_format`"):
        read_dates(column("01/02/2024"))
    assert read_dates(column("01/02/2024"), format="%d/%m/%Y").tolist() == ["2024-02-01"]
    assert read_dates(column("01/02/2024", "01/13/2024")).tolist() == ["2024-01-02", "2024-01-13"]
    assert read_periods(column("01/02/2024"), length="year").tolist() == ["2024"]
    assert read_dates(column("2024")).tolist() == [""]
    assert read(["9999-12-31", "17 maggio 2023"], type="date") == ["incomplete", "2023-05-17"]


def test_a_spreadsheets_day_numbers_are_dates_only_where_nothing_else_fits():
    days = ["2024-01-01", "2012-01-01", ""]
    assert read_dates(column("45292", "40909,5", "n.d.")).tolist() == days
    assert read_dates(column("45292"), format="%d/%m/%Y").tolist() == ["2024-01-01"]
    assert read_periods(column("45657"), length="year").tolist() == ["2024"]
    for texts in (["40112"], ["20241", "20242"], ["12024", "22024", "32024"], ["45292", "150124"]):
        assert set(read_dates(column(*texts))) == {""}
    # A spreadsheet that converts only some dates of a column has swapped their day and month.
    assert read_dates(column("45293", "13/02/2024")).tolist() == ["", "2024-02-13"]


def test_2011_12_is_a_month_or_a_school_year_as_the_column_or_spec_says():
    with pytest.raises(AmbiguousError, match="length"):
        read_periods(column("2011-12"))
    assert read_periods(column("2011-12", "2011-11")).tolist() == ["2011-12", "2011-11"]
    assert read_periods(column("2011-12", "2012-13")).tolist() == ["2011/12", "2012/13"]
    assert read_periods(column("2011-12"), length="school_year").tolist() == ["2011/12"]


def test_periods_are_found_in_running_text():
    assert find_periods("Estrazione del 2026-08-21") == ["2026-08-21"]
    assert find_periods("Tavola 1. Residenti al 31 dicembre 2025") == ["31 dicembre 2025"]
    assert find_periods("anagrafica_20180416.csv") == ["20180416"]
    assert find_periods("Anni 2006-2024") == ["2006", "2024"]


def test_a_column_read_in_several_chunks_can_still_be_marked():
    texts = pd.concat([column("1", "2"), column("2.5", "4")], ignore_index=True)
    for cells in (texts[:2], texts):
        assert read_values(cells, VariableSpec()).values.flags.writeable
    assert list(read_values(texts, VariableSpec(type="integer")).problems) == [2]
