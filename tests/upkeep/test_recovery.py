import shutil
from dataclasses import replace

import pytest

from mapslake.errors import MapslakeError
from mapslake.lake import open_lake
from mapslake.upkeep.backup import back_up, list_snapshots
from mapslake.upkeep.rebuild import rebuild_lake
from mapslake.upkeep.restore import restore
from tests.support import add_spec, cli, query, run
from tests.upkeep.conftest import SPEC, deliver, dump, retract


def gold(lake):
    return [
        value
        for (value,) in query(
            lake, "SELECT valore FROM gold.test_figures ORDER BY anno, codice_istat"
        )
    ]


def test_a_retraction_brings_back_the_edition_before_and_keeps_the_record(lived_lake):
    assert gold(lived_lake) == [7, 8, 9, 1, 2, 4]
    retracted = (
        "SELECT retracted_by, retraction_reason FROM bronze.batches WHERE status = 'retracted'"
    )
    assert query(lived_lake, retracted) == [("a steward", "wrong unit")]
    assert not retract(lived_lake).failures
    assert gold(lived_lake) == [1, 2, 4], "a year with no earlier edition goes"
    assert not retract(lived_lake).failures
    assert run(lived_lake, "test_figures") == ""
    assert gold(lived_lake) == [1, 2, 3]


def test_a_retraction_names_the_year_that_leaves_gold(lived_lake):
    assert "2025 removed" in cli(lived_lake.settings, "retract", "test_figures").stderr


def test_retracted_figures_go_even_if_the_edition_before_no_longer_loads(lived_lake, tmp_path):
    lake = add_spec(
        lived_lake, tmp_path, SPEC.replace("rule: sum", "rule: sum, allowed: [1, 2, 4, 7, 8, 9]")
    )
    assert retract(lake, year=2026).failures
    assert gold(lake) == [7, 8, 9]


def test_bronze_alone_rebuilds_the_lake_with_its_history(lived, copy_lake):
    with copy_lake() as empty:
        shutil.copytree(lived.settings.data / "bronze", empty.data / "bronze")
        settings = replace(empty, registry=lived.settings.registry, mirror=empty.data)
        assert cli(settings, "rebuild").returncode == 0
        with open_lake(settings) as lake:
            rebuilt = dump(lake)
        # The load that undid the retracted edition takes the retraction's time, a moment earlier.
        assert [row[:5] + row[6:] for row in rebuilt.pop(2)] == [
            row[:5] + row[6:] for row in lived.dump[2]
        ]
        assert rebuilt == lived.dump[:2] + lived.dump[3:]
        past = cli(
            settings,
            "extract",
            "test_figures.valore",
            "--as-of",
            lived.before_retraction.isoformat(),
        )
        assert ",2026,4000,observed" in past.stdout
        assert "--yes" in cli(settings, "rebuild").stderr


def test_a_rebuild_changes_nothing_unless_bronze_is_whole(lived, lived_lake):
    next((lived_lake.settings.data / "bronze" / "test").rglob("*.csv")).write_text("damaged")
    with pytest.raises(MapslakeError, match="does not match its checksum"):
        rebuild_lake(lived_lake.settings)
    assert dump(lived_lake) == lived.dump


def test_a_restore_gives_the_same_lake_and_never_overwrites_one(
    lived, lived_lake, copy_lake, tmp_path
):
    folder = tmp_path / "my backups"
    first = back_up(lived_lake, folder)
    written = {path: path.stat().st_mtime_ns for path in folder.rglob("*.csv")}
    assert deliver(lived_lake, tmp_path, [5, 5, 5]) == ""
    back_up(lived_lake, folder)
    assert len(set(folder.rglob("*.csv")) - set(written)) == 1
    assert written == {path: path.stat().st_mtime_ns for path in written}

    for source, expected in ((folder, dump(lived_lake)), (first, lived.dump)):
        with copy_lake() as empty:
            restore(empty, source)
            with open_lake(empty) as lake:
                assert dump(lake) == expected
            assert (
                cli(empty, "sql", "SELECT count(*) FROM gold.test_figures").stdout == "count\n6\n"
            )
            with pytest.raises(MapslakeError, match="holds data"):
                restore(empty, source)
    assert list_snapshots(folder)[0] == first
    assert [back_up(lived_lake, folder, keep=1)] == list_snapshots(folder)


def test_a_damaged_backup_restores_nothing_until_the_next_repairs_it(
    lived_lake, empty_lake, tmp_path
):
    back_up(lived_lake, tmp_path)
    with pytest.raises(MapslakeError, match="another lake"):
        back_up(empty_lake, tmp_path, keep=1)
    damaged = next(tmp_path.glob("bronze/test/*/*.csv"))
    damaged.write_text("damaged")
    with pytest.raises(MapslakeError, match=damaged.name):
        restore(empty_lake.settings, tmp_path)
    assert not (empty_lake.settings.data / "bronze").exists()
    back_up(lived_lake, tmp_path)
    assert damaged.read_bytes() == (lived_lake.storage / damaged.relative_to(tmp_path)).read_bytes()
