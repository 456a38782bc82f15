"""A spec that is edited between runs never leaves figures of two specs side by side."""

import pytest

from mapslake.errors import MapslakeError
from mapslake.registry.load import Registry
from mapslake.research.extract import extract
from mapslake.research.request import ExtractRequest
from tests.support import add_spec, query, run

SPEC = """
    title: Figures
    territory: {istat: codice}
    period: anno
    variables:
      valore: {type: float}
    checks: {coverage: 0}
"""


@pytest.fixture
def lake(sample_lake, tmp_path):
    return add_spec(sample_lake, tmp_path, SPEC)


@pytest.fixture
def edit(lake, tmp_path):
    return lambda old, new: add_spec(lake, tmp_path, SPEC.replace(old, new))


@pytest.fixture
def deliver(lake, tmp_path):
    def deliver(row, header="codice;anno;valore", **request):
        (tmp_path / "file.csv").write_text(f"{header}\n801005;{row}")
        return run(lake, "test_figures", tmp_path / "file.csv", **request)

    return deliver


def gold(lake):
    return query(lake, "SELECT anno, valore FROM gold.test_figures ORDER BY anno")


def test_a_delivery_under_a_new_scale_rescales_the_earlier_years(lake, edit, deliver):
    assert deliver("2022;10") == ""
    edit("type: float", "scale: 1000")
    assert deliver("2023;11") == ""
    assert gold(lake) == [(2022, 10_000), (2023, 11_000)]


def test_a_shifted_period_leaves_nothing_behind(lake, edit, deliver):
    assert deliver("2022;10") == deliver("2022;11") == ""
    edit("period: anno", "period: {column: anno, shift: -1}")
    assert run(lake, "test_figures") == ""
    assert gold(lake) == [(2021, 11)]


def test_a_spec_that_loads_nothing_leaves_gold_as_it_was(lake, edit, deliver):
    assert deliver("2022;10,5") == ""
    for old, new in [("valore:", "valori:"), ("float", "integer")]:
        assert run(edit(old, new), "test_figures")
        assert gold(lake) == [(2022, 10.5)]


def test_figures_are_not_read_through_a_spec_that_they_do_not_fit(lake, edit, deliver):
    assert deliver("2022;10,5") == ""
    request = ExtractRequest(("test_figures.valore",))
    for old, new, key in [
        ("float", "integer", "type for valore"),
        ("float", "string", "type for valore"),
        ("{istat", "{level: provincia, istat", "level"),
        ("checks:", "dimensions: {sesso: {total: T}}\n    checks:", "set of dimensions"),
    ]:
        with pytest.raises(MapslakeError, match=f"another {key}"):
            extract(lake.db, Registry(edit(old, new).settings), request)
    assert "another set of dimensions" in deliver("2023;T;1", "codice;anno;sesso;valore")
    assert gold(lake) == [(2022, 10.5)]


def test_a_variable_cannot_take_the_name_of_a_system_column(edit):
    with pytest.raises(MapslakeError, match="'xmin' is taken"):
        Registry(edit("valore:", "xmin:").settings).get("test_figures")


def test_a_file_returns_whether_or_not_its_year_is_given(lake, deliver):
    assert deliver("2023;5") == deliver("2023;6", year=2023) == deliver("2023;5") == ""
    assert gold(lake) == [(2023, 5)]


def test_an_extract_warns_of_figures_that_predate_the_spec(lake, edit, deliver):
    def warn():
        request = ExtractRequest(("test_figures.valore",))
        return " ".join(extract(lake.db, Registry(lake.settings), request).warnings)

    assert deliver("2022;10") == warn() == ""
    edit("type: float", "scale: 1000, unit: EUR")
    assert "was loaded in another unit" in warn()
    edit("type: float", "column: importo, scale: 1000")
    assert "no column 'importo'" in deliver("2023;11", "codice;anno;importo")
    assert "2022 no longer loads" in warn()


def test_checks_of_values_fit_the_type(lake, edit, deliver):
    edit("type: float", "type: integer, pattern: '[1-4]'")
    assert deliver("2022;4") == ""
    assert "of the form [1-4]" in deliver("2022;5")
    for keys in ("type: date, min: 3", "type: boolean, allowed: [true]"):
        with pytest.raises(MapslakeError, match="need"):
            Registry(edit("type: float", keys).settings).get("test_figures")


def test_rounding_in_withheld_amounts_is_not_taken_for_a_loss(lake, edit, deliver):
    edit("type: float", "rule: sum")
    assert deliver("2010;0.1\n801001;2010;2000000000000.7") == ""
    assert (2010, 0.1) in gold(lake)
