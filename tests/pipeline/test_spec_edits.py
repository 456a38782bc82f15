"""A spec that is edited between runs never leaves figures of two specs side by side."""

import pytest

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
    def deliver(row, header="codice;anno;valore"):
        (tmp_path / "file.csv").write_text(f"{header}\n801005;{row}")
        return run(lake, "test_figures", tmp_path / "file.csv")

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
