"""Whole processes on a real tax file, cut short or run at once."""

import time
from dataclasses import replace

import pytest

from mapslake.db.connection import connect
from tests.support import cli, query, run, start_cli

FILE = "mef/Redditi_e_principali_variabili_IRPEF_su_base_comunale_CSV_2023.csv"
COMMAND = ("run", "mef_irpef", "--year", "2023")
TAXPAYERS = 42_564_356


def assert_loaded_once(lake):
    assert query(lake, "SELECT sum(contribuenti), count(*) FROM gold.mef_irpef") == [
        (TAXPAYERS, 7894)
    ]
    history = (
        "SELECT sum(value::bigint), count(*) FROM silver.territory_attributes_history"
        " WHERE attribute = 'mef_irpef.contribuenti'"
    )
    assert query(lake, history) == [(TAXPAYERS, 7896)]
    assert query(lake, "SELECT status FROM bronze.batches WHERE dataset = 'mef_irpef'") == [
        ("loaded",)
    ]


@pytest.mark.parametrize("table", ["silver.editions", "silver.gold_builds"])
def test_a_plain_rerun_finishes_a_killed_load(real_lake, table):
    # Each table is written last in its transaction, so the run dies with the rest uncommitted.
    with connect(real_lake.settings.database_url) as blocker, blocker.transaction():
        blocker.execute(f"LOCK {table} IN SHARE MODE")
        process = start_cli(real_lake.settings, *COMMAND)
        waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = %s::regclass"
        while not query(real_lake, waiting, table):
            assert process.poll() is None, process.communicate()
            time.sleep(0.05)
        process.kill()
        process.communicate()
    assert query(real_lake, "SELECT to_regclass('gold.mef_irpef')") == [(None,)]
    assert cli(real_lake.settings, *COMMAND).returncode == 0
    assert_loaded_once(real_lake)


def test_two_runs_at_once_load_once(real_lake):
    processes = [start_cli(real_lake.settings, *COMMAND) for _ in range(2)]
    assert [process.communicate() and process.returncode for process in processes] == [0, 0]
    assert_loaded_once(real_lake)


def test_a_cut_edition_fails_every_run_and_holds_back_no_other_year(real_lake, shared, tmp_path):
    (tmp_path / "mef").mkdir()
    lake = replace(real_lake, settings=replace(real_lake.settings, mirror=tmp_path))
    whole = (shared / "data" / FILE).read_bytes()
    (tmp_path / FILE).write_bytes(whole)
    earlier = FILE.replace("2023", "2021")
    lines = (shared / "data" / earlier).read_bytes().splitlines(keepends=True)
    (tmp_path / earlier).write_bytes(b"".join(lines[:5001]))
    for _ in range(2):
        assert "2021 has 5,000 of 7,90" in run(lake, "mef_irpef")
        assert query(lake, "SELECT anno, sum(contribuenti) FROM gold.mef_irpef GROUP BY 1") == [
            (2023, TAXPAYERS)
        ]
    failed = "SELECT name FROM quality.check_results WHERE outcome = 'failed'"
    assert set(query(lake, failed)) == {("Coverage",)}
