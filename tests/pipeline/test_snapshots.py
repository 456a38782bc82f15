"""A file that is one day's snapshot, so that no two editions share a period."""

from tests.support import add_spec, query, run

SPEC = """
    title: Shops
    territory: {istat: codice}
    period: {found_in: file_name}
    rows: complete_list
    variables:
      negozi: {type: integer, aggregate: count, rule: sum}
"""


def test_a_snapshot_cut_short_is_refused_and_does_not_become_zeros(sample_lake, tmp_path):
    lake = add_spec(sample_lake, tmp_path, SPEC)

    def deliver(day, count):
        rows = [f"{801004 + number % 5};shop {number}" for number in range(count)]
        (tmp_path / f"{day}.csv").write_text("\n".join(["codice;nome", *rows]))
        return run(lake, "test_figures", tmp_path / f"{day}.csv")

    assert deliver("2025-03-01", 20) == ""
    assert "has 3 rows; its last edition had 20" in deliver("2025-03-02", 3)
    assert query(lake, "SELECT periodo, sum(negozi) FROM gold.test_figures GROUP BY 1") == [
        ("2025-03-01", 20)
    ]


def test_an_unchanged_file_under_a_new_date_is_a_new_snapshot(sample_lake, tmp_path):
    lake = add_spec(sample_lake, tmp_path, SPEC)
    for day in ("2025-03-01", "2025-04-01"):
        (tmp_path / f"{day}.csv").write_text("codice;nome\n801005;shop")
        assert run(lake, "test_figures", tmp_path / f"{day}.csv") == ""
    assert query(lake, "SELECT periodo FROM gold.test_figures WHERE negozi = 1 ORDER BY 1") == [
        ("2025-03-01",),
        ("2025-04-01",),
    ]
