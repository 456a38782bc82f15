import os
import time
from dataclasses import replace

import pytest

from mapslake.errors import MapslakeError
from mapslake.settings import Settings
from mapslake.upkeep.backup import list_snapshots
from mapslake.upkeep.daily import back_up_daily, clear_old_files


def change(lake, **settings):
    return replace(lake, settings=replace(lake.settings, **settings))


def test_backups_go_in_the_lakes_folder_and_only_the_latest_stay(sample_lake):
    lake, folder = change(sample_lake, backups_kept=1), sample_lake.settings.data / "backups"
    back_up_daily(lake)
    [first] = list_snapshots(folder)
    back_up_daily(lake)
    [second] = list_snapshots(folder)
    assert second > first
    back_up_daily(change(lake, backups_kept=0))
    assert list_snapshots(folder) == [second]
    with pytest.raises(MapslakeError, match="Set MAPSLAKE_BACKUPS"):
        back_up_daily(change(lake, storage="s3://bucket/lake"))


def test_only_old_work_files_and_logs_are_cleared(empty_lake):
    data = empty_lake.settings.data
    cleared = {"work/batch_1/a": 8, "work/downloads/b/c": 8, "airflow/logs/run_1/d": 31}
    kept = {"work/downloads/e": 6, "airflow/logs/run_2/f": 29, "bronze/g": 99, "drop/h": 99}
    for name, days in (cleared | kept).items():
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).touch()
        for path in (data / name, (data / name).parent):
            os.utime(path, (0, time.time() - days * 86400))
    (data / "work/link").symlink_to(data / "bronze")
    clear_old_files(empty_lake)
    assert {str(path.relative_to(data)) for path in data.rglob("?")} == set(kept)
    assert not (data / "work/batch_1").exists()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MAPSLAKE_BACKUPS_KEPT", "-1"),
        ("MAPSLAKE_DAG_PREFIX", "my lake"),
        ("MAPSLAKE_POOLS", "2"),
        ("MAPSLAKE_TIMEOUT_S", "0.0"),
        ("MAPSLAKE_MIRROR", "no such folder"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, name, value):
    with pytest.raises(MapslakeError, match=name):
        Settings.from_environment({"MAPSLAKE_DATA": str(tmp_path), name: value})
