import json
import os
import signal
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from mapslake.batches import find_batches
from mapslake.bronze.archive import verify_batch
from mapslake.bronze.download import download_batches
from mapslake.bronze.records import restore_rows
from mapslake.errors import MapslakeError
from mapslake.lake import open_lake
from mapslake.storage import Storage

ENTRY = {"mirror": "t_{year}.*", "years": "2020-"}
LOG = """SELECT fonte, dataset, anno_rif, batch_id, file_path, file_hash_sha256, download_timestamp,
    run_id, status, error_message FROM bronze.ingestion_log ORDER BY download_timestamp"""

# Runs a download, and is killed just before its n-th file lands or its n-th row is written.
KILLED_RUN = """
import os, pathlib, sys
from mapslake.bronze import download, records
from mapslake.lake import open_lake
from mapslake.registry.spec import BaseSpec

steps = int(sys.argv[1])
def die_before(function):
    def step(*arguments):
        global steps
        steps -= 1
        if steps == 0:
            os.kill(os.getpid(), 9)
        return function(*arguments)
    return step
pathlib.Path.replace = die_before(pathlib.Path.replace)
records.fetch_value = die_before(records.fetch_value)
spec = BaseSpec(title="Sample", files=[{"mirror": "t_{year}.*", "years": "2020-"}])
spec._path = pathlib.Path("acme/sample.yaml")
with open_lake() as lake:
    download.download_batches(lake, spec)
print({"pandas", "requests"} & set(sys.modules))
"""


@pytest.fixture
def publish(mirrored, mirror, make_spec):
    def publish(text):
        (mirror / "t_2020.csv").write_text(text)
        return download_batches(mirrored, make_spec(ENTRY), run_id="r1").batches

    return publish


@pytest.fixture
def upload(lake, tmp_path, make_spec):
    def upload(text):
        (tmp_path / "mine.csv").write_text(text)
        files = [tmp_path / "mine.csv"]
        return download_batches(lake, make_spec(ENTRY), year=2020, files=files).batches

    return upload


def list_files(lake):
    return {path: path.stat().st_mtime_ns for path in lake.storage.root.rglob("*")}


def run_process(lake, steps):
    settings = lake.settings
    environment = os.environ | {
        "MAPSLAKE_DATA": str(settings.data),
        "MAPSLAKE_DATABASE_URL": settings.database_url,
        "MAPSLAKE_MIRROR": str(settings.mirror),
    }
    command = [sys.executable, "-c", KILLED_RUN, str(steps)]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_return_to_a_known_file_is_an_edition_that_shares_its_bytes(lake, publish):
    [a], [b], [again] = publish("A"), publish("B"), publish("A")
    assert a.files[0].path == again.files[0].path != b.files[0].path
    assert len(list((lake.storage / "bronze/acme/2020").glob("acme_sample_*.csv"))) == 2


def test_nothing_new_writes_nothing_and_imports_little(mirrored, publish):
    publish("A")
    files = list_files(mirrored)
    assert run_process(mirrored, 1).stdout == "set()\n"
    assert list_files(mirrored) == files
    assert len(mirrored.db.execute(LOG).fetchall()) == 1


def test_unchanged_source_displaces_neither_an_upload_nor_a_retraction(lake, publish, upload):
    publish("A")
    assert upload("A") == []
    assert upload("B")
    assert publish("A") == []
    lake.db.execute("UPDATE bronze.batches SET status = 'retracted'")
    assert publish("A") == []
    assert upload("B")
    assert publish("C")


def test_repacked_zip_is_not_new(mirrored, mirror, make_spec):
    def pack(text, day):
        with zipfile.ZipFile(mirror / "t_2020.zip", "w") as archive:
            archive.writestr(zipfile.ZipInfo("t.csv", (2024, 1, day, 0, 0, 0)), text)
        return len(download_batches(mirrored, make_spec(ENTRY)).batches)

    assert [pack("A", 1), pack("A", 2), pack("B", 2)] == [1, 0, 1]


def test_damaged_file_is_reported_then_restored_from_the_source(lake, publish):
    [batch] = publish("A")
    stored = lake.storage / batch.files[0].path
    stored.write_text("Z")
    assert "does not match" in verify_batch(lake.storage, batch)[0]
    assert publish("A") == []
    assert verify_batch(lake.storage, batch) == []
    publish("B")
    stored.unlink()
    assert "is missing" in verify_batch(lake.storage, batch)[0]
    assert publish("A")
    assert stored.read_text() == "A"


def test_storage_alone_rebuilds_batches_and_log(lake, copy_lake, publish, upload):
    publish("A"), publish(""), upload("B"), publish("C"), publish("A")
    with copy_lake() as settings, open_lake(settings) as new:
        new = replace(new, storage=lake.storage)
        assert len(restore_rows(new)) == 5
        assert restore_rows(new) == []
        assert find_batches(new, "true") == find_batches(lake, "true")
        assert new.db.execute(LOG).fetchall() == lake.db.execute(LOG).fetchall()
        [(next_id,)] = new.db.execute("SELECT nextval('bronze.batches_id_seq')")
        assert next_id > find_batches(new, "true")[-1].id


def test_record_of_a_newer_format_is_refused(lake, publish):
    publish("A")
    path = lake.storage / "bronze/acme/2020/_metadata/acme_sample_20990101T000000000000Z.json"
    path.write_text(json.dumps({"format_version": 2}))
    with pytest.raises(MapslakeError, match="Upgrade"):
        restore_rows(lake)


@pytest.mark.parametrize("steps", [1, 2, 3, 4])
def test_rerun_after_a_kill_leaves_one_of_everything(mirrored, mirror, publish, steps):
    (mirror / "t_2020.csv").write_text("A")
    assert run_process(mirrored, steps).returncode == -signal.SIGKILL
    [batch] = publish("A")
    folder = mirrored.storage / "bronze/acme/2020"
    assert sorted(path.suffix for path in folder.iterdir() if path.is_file()) == [".csv"]
    assert len(list(folder.glob("_metadata/*.json"))) == 1
    assert find_batches(mirrored, "true") == [batch]
    assert len(mirrored.db.execute(LOG).fetchall()) == 1
    assert batch.files[0].sha256 in (folder / "_metadata/checksums.sha256").read_text()


def test_datasets_of_one_source_share_the_checksum_list(mirrored, mirror, make_spec):
    (mirror / "t_2020.csv").write_text("A")

    def run(name):
        with open_lake(mirrored.settings) as lake:
            return download_batches(lake, make_spec(ENTRY, path=f"acme/{name}.yaml")).batches

    with ThreadPoolExecutor(4) as pool:
        batches = [batch for [batch] in pool.map(run, ["a", "a_b", "c", "d"])]
    lines = (mirrored.storage / "bronze/acme/2020/_metadata/checksums.sha256").read_text()
    files = [batch.files[0] for batch in batches]
    assert set(lines.splitlines()) == {f"{f.sha256}  {f.path.split('/')[-1]}" for f in files}


def test_storage_need_not_be_a_local_disk(mirrored, mirror, make_spec, tmp_path):
    lake = replace(mirrored, storage=Storage(f"memory://{tmp_path.name}"))
    counts = []
    for text in "AABA":
        (mirror / "t_2020.csv").write_text(text)
        counts.append(len(download_batches(lake, make_spec(ENTRY)).batches))
    assert counts == [1, 0, 1, 1]
    lake.db.execute("DELETE FROM bronze.ingestion_log; DELETE FROM bronze.batches")
    assert len(restore_rows(lake)) == 3
