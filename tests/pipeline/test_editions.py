"""Whatever editions arrive, and in whatever order, silver and gold follow the latest good one."""

import re

import psycopg
import pytest

from tests.support import add_spec, query, run

SPEC = """
    title: Figures
    territory: {istat: codice}
    period: anno
    variables:
      valore: {type: integer, rule: sum, min: 0}
    checks: {coverage: 0, max_row_loss: 50}
"""
A = ["058091;2023;10", "015146;2023;20", "063049;2023;30"]
B = ["058091;2023;11", *A[1:]]


@pytest.fixture
def lake(real_lake, tmp_path):
    return add_spec(real_lake, tmp_path, SPEC)


@pytest.fixture
def deliver(lake, tmp_path):
    def deliver(rows, header="codice;anno;valore", **request):
        (tmp_path / "file.csv").write_text("\n".join([header, *rows]))
        return run(lake, "test_figures", tmp_path / "file.csv", **request)

    return deliver


def gold(lake):
    rows = query(lake, "SELECT concat_ws(';', codice_istat, anno, valore) FROM gold.test_figures")
    return sorted(row for (row,) in rows)


def silver(lake):
    return sorted(
        int(value) for (value,) in query(lake, "SELECT value FROM silver.territory_attributes")
    )


def history_of(lake, comune):
    return query(
        lake,
        "SELECT value, superseded_at IS NULL FROM silver.territory_attributes_history"
        " JOIN silver.territories t ON t.id = territory_id WHERE label = %s ORDER BY recorded_at",
        comune,
    )


def test_a_second_run_writes_nothing(lake, deliver):
    assert deliver(A) == ""
    files = sorted(lake.settings.data.rglob("*"))
    [(before,)] = query(lake, "SELECT pg_current_xact_id()::text::bigint")
    assert deliver(A) == "" == run(lake, "test_figures")
    tables = query(lake, "SELECT relid::regclass::text FROM pg_stat_user_tables")
    newer = "SELECT FROM {} WHERE xmin::text::bigint > %s"
    written = [table for (table,) in tables if query(lake, newer.format(table), before)]
    assert written == ["datastore.stage_states"], "only that the run took place"
    assert sorted(lake.settings.data.rglob("*")) == files


def test_a_revision_closes_one_value_and_a_return_reopens_it(lake, deliver):
    assert deliver(A) == deliver(B) == ""
    assert (gold(lake), silver(lake)) == (sorted(B), [11, 20, 30])
    assert deliver(A) == ""
    assert gold(lake) == sorted(A)
    assert history_of(lake, "Roma") == [("10", False), ("11", False), ("10", True)]
    assert history_of(lake, "Milano") == [("20", True)]


def test_a_dropped_row_is_closed_and_may_return(lake, deliver):
    assert deliver(A) == deliver(A[1:]) == ""
    assert (gold(lake), silver(lake)) == (sorted(A[1:]), [20, 30])
    assert deliver(A) == ""
    assert gold(lake) == sorted(A)
    assert history_of(lake, "Roma") == [("10", False), ("10", True)]


def test_a_rolling_window_deletes_nothing_and_a_replay_displaces_nothing(lake, deliver):
    assert deliver(["058091;2022;1", "058091;2023;2"]) == ""
    assert deliver(["058091;2023;3", "058091;2024;4"]) == ""
    expected = ["058091;2022;1", "058091;2023;3", "058091;2024;4"]
    assert gold(lake) == expected
    assert run(lake, "test_figures", replay=True) == ""
    assert gold(lake) == expected
    assert len(history_of(lake, "Roma")) == 4


def test_bad_editions_are_refused_with_their_cause_and_change_nothing(lake, deliver):
    assert deliver(A) == ""
    refusals = {
        "row 5: .*999999": deliver([*B, "999999;2023;1"]),
        "058091 Roma has 2 rows for 2023: file.csv, rows 2, 5": deliver([*B, "058091;2023;1"]),
        "row 2: 058091 Roma has -1": deliver(["058091;2023;-1", *A[1:]]),
        "row 2: .*dieci": deliver(["058091;2023;dieci", *A[1:]]),
        "has 1 rows; its last edition had 3": deliver(B[:1]),
        "total of valore is 70.00, but its rows add up to 61.00": deliver([*B, "Totale;2023;70"]),
        "valore has a value in 0.0%": deliver([row.rsplit(";", 1)[0] + ";" for row in A]),
        "valore.*valori": deliver(B, header="codice;anno;valori"),
    }
    for expected, message in refusals.items():
        assert re.search(expected, message), message
    assert (gold(lake), silver(lake)) == (sorted(A), [10, 20, 30])
    assert deliver(B, header="codice;anno;valori"), "the same bad file fails again"
    assert run(lake, "test_figures") == "", "a refused upload does not fail later runs"


def test_a_total_is_an_upper_bound_where_cells_are_suppressed(deliver):
    assert deliver([*A[:2], "063049;2023;n.d.", "Totale;2023;60"]) == ""
    assert "add up to 30.00" in deliver([*A[:2], "063049;2023;n.d.", "Totale;2023;25"])


def test_a_changed_spec_reloads_from_bronze_and_keeps_users_views(lake, deliver, tmp_path):
    assert deliver(A) == ""
    lake.db.execute("CREATE VIEW public.mine AS SELECT sum(valore) FROM gold.test_figures")
    doubled = SPEC.replace("min: 0}", "scale: 2}\n      copia: {column: valore}")
    assert run(add_spec(lake, tmp_path, doubled), "test_figures") == ""
    assert query(lake, "SELECT * FROM mine") == [(120,)]
    assert query(lake, "SELECT sum(copia) FROM gold.test_figures") == [(60,)]

    without = SPEC.replace("valore: {type: integer, rule: sum, min: 0}", "copia: {column: valore}")
    assert "view mine depends on" in run(add_spec(lake, tmp_path, without), "test_figures")
    assert silver(lake) == [10, 20, 30]


def test_an_own_contract_runs_and_a_misspelt_one_is_refused(deliver, tmp_path):
    (tmp_path / "soda_checks").mkdir()
    contract = tmp_path / "soda_checks" / "test_figures.yaml"
    contract.write_text("checks: [{failed_rows: {name: Small, expression: valore > 25}}]")
    assert "Check failed: Small\n  file.csv, row 4: 063049 Napoli" in deliver(A)
    contract.write_text("checks: [{failed_rows: {name: Small, expression: nothing > 25}}]")
    assert "not evaluated" in deliver(A)
    contract.write_text("columns: [{name: valore, valid_mx: 25, checks: [{invalid: }]}]")
    assert "valid_mx" in deliver(A)
    contract.write_text("columns: [{name: valore, checks: [{invalid: {valid_max: 35}}]}]")
    assert deliver(A) == ""


def test_a_dry_run_checks_and_keeps_nothing(lake, deliver):
    assert deliver(A) == ""
    files = sorted(lake.settings.data.rglob("*"))
    assert deliver(B, is_dry=True) == ""
    assert "999999" in deliver([*B, "999999;2023;1"], is_dry=True)
    assert gold(lake) == sorted(A)
    assert query(lake, "SELECT count(*) FROM bronze.batches WHERE dataset = 'test_figures'") == [
        (1,)
    ]
    assert sorted(lake.settings.data.rglob("*")) == files


def test_the_database_itself_refuses_figures_of_no_territory(lake, deliver):
    assert deliver(A) == ""
    for statement in (
        "UPDATE silver.blocks SET territory_ids[2] = -1",
        "UPDATE silver.blocks SET territory_ids[2] = NULL",
        "INSERT INTO silver.blocks VALUES (1, 1, 1, NULL, NULL, '{-1}', '{1}')",
    ):
        with pytest.raises(psycopg.errors.ForeignKeyViolation):
            lake.db.execute(statement)


def test_a_figure_and_the_removal_of_its_territory_wait_for_each_other(sample_lake):
    lake = sample_lake
    lake.db.execute(
        "INSERT INTO silver.territories (id, type_code, label, valid_from)"
        " VALUES (99999, 'comune', 'Sample', '2020-01-01')"
    )
    removal = "DELETE FROM silver.territories WHERE id = 99999"
    figure = "INSERT INTO silver.blocks VALUES (1, 1, 1, NULL, NULL, '{99999}', '{1}')"
    with psycopg.connect(lake.settings.database_url, autocommit=True) as other:
        other.execute("SET lock_timeout = 50")
        for first, second in ((removal, figure), (figure, removal)):
            with lake.db.transaction(force_rollback=True):
                lake.db.execute(first)
                with pytest.raises(psycopg.errors.LockNotAvailable):
                    other.execute(second)
