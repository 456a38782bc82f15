import errno
import os
import shutil
from dataclasses import replace

import pytest

from mapslake.errors import FileError, MapslakeError, TransientError
from mapslake.lake import open_lake
from mapslake.pipeline.foundation import run_foundation
from mapslake.pipeline.report import Request
from mapslake.settings import Settings
from mapslake.storage import open_storage
from mapslake.upkeep import daily
from mapslake.upkeep.rebuild import rebuild_lake
from tests.support import cli, query, run


@pytest.mark.parametrize(
    "address",
    ["bucket/lake", "s3://", "s3://key:hush@bucket", "s3://b?secret=hush", "https://b", "s4://b"],
)
def test_a_wrong_address_is_refused_without_repeating_it(tmp_path, address):
    with pytest.raises(MapslakeError, match="MAPSLAKE_STORAGE") as refusal:
        open_storage(Settings(tmp_path, storage=address))
    assert "hush" not in str(refusal.value)


def test_a_folder_that_cannot_be_listed_is_an_error_and_not_an_empty_one(tmp_path, monkeypatch):
    storage, scan = open_storage(Settings(tmp_path)), os.scandir
    for name in ("bronze/a/1.json", "bronze/a/deeper/2.json", "bronze/b/3.json", "bronze/b/4.csv"):
        with storage.write(name):
            pass
    assert storage.match_files("bronze/*/*.json") == ["bronze/a/1.json", "bronze/b/3.json"]
    assert storage.match_files("bronze/c/*.json") == []

    def fail_on_b(path):
        if str(path).endswith("/b"):
            raise OSError(errno.EIO, "Input/output error")
        return scan(path)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="Input/output"):
        patch.setattr(os, "scandir", fail_on_b)
        storage.match_files("bronze/*/*.json")


def fill_disk(*arguments):
    """As a reader meets it while unpacking an archive."""
    try:
        raise OSError(errno.ENOSPC, "No space left on device")
    except OSError:
        raise FileError("The file cannot be read.") from None


def test_a_full_disk_refuses_no_edition(sample_lake, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("mapslake.parse.batch.parse_batch", fill_disk)
        patch.setattr("mapslake.pipeline.foundation_build.read_table", fill_disk)
        assert "No space left" in run(sample_lake, "dpc_zone_sismiche")
        [failure] = run_foundation(sample_lake, Request(replay=True)).failures
        assert isinstance(failure, TransientError)
    assert query(sample_lake, "SELECT id FROM bronze.batches WHERE status = 'failed'") == []
    assert run(sample_lake, "dpc_zone_sismiche", is_offline=True) == ""
    assert query(sample_lake, "TABLE gold.dpc_zone_sismiche")


@pytest.fixture
def on_s3(s3, monkeypatch):
    for name, value in s3.items():
        monkeypatch.setenv(name, value)


@pytest.mark.services
def test_a_listing_shows_what_another_worker_wrote_and_no_unfinished_file(on_s3, tmp_path):
    storage = open_storage(Settings(tmp_path, storage="s3://listing/lake"))
    assert storage.list_files("bronze") == []
    with storage.write("bronze/a") as file:
        file.write(b"a")
    assert [path.name for path in (storage / "bronze").iterdir()] == ["a"]
    other = type(storage.root.fs)(skip_instance_cache=True)
    other.pipe("listing/lake/bronze/b", b"b")
    with pytest.raises(FileError), storage.write("bronze/c") as file:
        file.write(b"c")
        raise FileError
    assert (storage / "bronze/b").exists()
    assert storage.list_files("bronze") == ["bronze/a", "bronze/b"]


@pytest.mark.services
def test_a_lake_moved_to_s3_loads_publishes_and_rebuilds(on_s3, sample_lake, monkeypatch):
    settings = replace(sample_lake.settings, storage="s3://moved/my lake")
    with open_lake(settings) as lake:
        for name in sample_lake.storage.list_files("bronze"):
            with lake.storage.write(name) as file:
                file.write((sample_lake.storage / name).read_bytes())
        shutil.rmtree(settings.data / "bronze")
        assert run(lake, "mef_irpef") == ""
        monkeypatch.setenv("MAPSLAKE_STORAGE", settings.storage)
        assert cli(settings, "approve", "mef_irpef", "--yes", "--reason", "Seen").returncode == 0
        gold = query(lake, "TABLE gold.mef_irpef ORDER BY anno, codice_istat")
        assert rebuild_lake(settings) == []
        assert query(lake, "TABLE gold.mef_irpef ORDER BY anno, codice_istat") == gold != []
        assert query(lake, "SELECT count(*) FROM datastore.decisions") == [(1,)]
        assert not [path for path in settings.data.rglob("*") if path.is_file()]

        with lake.storage.write("work/batch_0/left") as file:
            file.write(b"by a killed run")
        for days, left in ((7, ["work/batch_0/left"]), (0, [])):
            monkeypatch.setattr(daily, "WORK_DAYS", days)
            daily.clear_old_files(lake)
            assert lake.storage.list_files("work") == left

    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong")
    result = cli(settings, "run", "mef_irpef")
    assert result.returncode == 1
    assert "object store failed" in result.stderr
