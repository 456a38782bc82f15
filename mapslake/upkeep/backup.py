"""Backups: one shared copy of bronze, and a snapshot of the database for each run."""

import os
import shutil
import subprocess
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Literal

from filelock import FileLock
from pydantic import BaseModel

from mapslake.db.binaries import install_postgres
from mapslake.db.connection import Connection
from mapslake.db.migrate import list_versions
from mapslake.errors import MapslakeError
from mapslake.hashes import copy_and_hash, hash_file
from mapslake.lake import Lake
from mapslake.pipeline.report import log
from mapslake.records import read_record, write_record
from mapslake.storage import Storage

DUMP, MANIFEST = "database.dump", "manifest.json"
GROWING_FILE = "checksums.sha256"
"""The one kind of file in bronze that changes: each new edition adds a line."""


class Manifest(BaseModel, defer_build=True):
    format_version: Literal[1] = 1
    database_version: str
    dump_sha256: str
    files: dict[str, str]
    """The SHA-256 of each file of bronze, by its path."""


def back_up(lake: Lake, folder: Path, keep: int | None = None) -> Path:
    """Add a snapshot to a backup folder and return it. `keep` deletes all but the latest few."""
    if folder.resolve().is_relative_to(lake.settings.data / "bronze"):
        raise MapslakeError(f"{folder} is inside bronze. Choose a folder outside the lake.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    target = Storage(folder)
    with FileLock(folder / "backup.lock"):
        snapshots = list_snapshots(folder)
        known = read_manifest(snapshots[-1]).files if snapshots else {}
        _require_same_lake(lake, folder, known)
        name = f"snapshots/{datetime.now(UTC):%Y%m%dT%H%M%S%fZ}"
        # The database comes first. Bronze only grows, so its copy then holds all that the dump
        # names, and the first run after a restore takes in whatever else it holds.
        with target.write(f"{name}/{DUMP}") as dump:
            options = ["-Fc", "--compress=zstd:1", "--exclude-extension=*"]
            options += ["--exclude-schema=airflow", "--exclude-table-data=private.reader"]
            run_client(lake.db, "pg_dump", *options, stdout=dump)
        files = _copy_bronze(lake, target, known)
        version, digest = list_versions()[-1], hash_file(target / f"{name}/{DUMP}")
        manifest = Manifest(database_version=version, dump_sha256=digest, files=files)
        write_record(target, f"{name}/{MANIFEST}", manifest)
        kept = list_snapshots(folder)[-keep if keep else None :]
        for snapshot in set((folder / "snapshots").iterdir()) - set(kept):
            if (snapshot / DUMP).exists() or any(snapshot.glob(f".{DUMP}.*")):
                shutil.rmtree(snapshot)
    log.info("Backed up the database and %d new files of bronze.", len(files.keys() - known))
    return folder / name


def _require_same_lake(lake: Lake, folder: Path, known: dict[str, str]) -> None:
    """An empty or other lake must not push the real one's snapshots out of the folder."""
    if known and not any((lake.storage / p).exists() for p in known if GROWING_FILE not in p):
        raise MapslakeError(f"{folder} holds backups of another lake. Choose another folder.")


def _copy_bronze(lake: Lake, target: Storage, known: dict[str, str]) -> dict[str, str]:
    """Copy the files that the backup lacks or has damaged. Return the hash of every file."""
    query = (
        "SELECT file ->> 'path', file ->> 'sha256'"
        " FROM bronze.batches, jsonb_array_elements(files) AS file"
    )
    recorded: dict[str, str] = dict(lake.db.execute(query).fetchall())
    files = {}
    for path in sorted({*lake.storage.list_files("bronze"), *recorded}):
        if path in known and (target / path).exists() and hash_file(target / path) == known[path]:
            files[path] = known[path]
            continue
        digest = copy_file(lake.storage, target, path, recorded.get(path, known.get(path)))
        if not path.endswith(GROWING_FILE):
            files[path] = digest
    return files


def copy_file(source: Storage, target: Storage, path: str, sha256: str | None) -> str:
    """Copy a file, unless it differs from the hash that it should have. Return its hash."""
    with (source / path).open("rb") as original, target.write(path) as copy:
        digest = copy_and_hash(original, copy)
        if sha256 not in (None, digest):
            raise MapslakeError(f"{source / path} does not match its checksum. Get a sound copy.")
    return digest


def list_snapshots(folder: Path) -> list[Path]:
    """Return the finished snapshots, oldest first."""
    return sorted(path.parent for path in folder.glob(f"snapshots/*/{MANIFEST}"))


def read_manifest(snapshot: Path) -> Manifest:
    manifest = read_record(Storage(snapshot), MANIFEST, Manifest, "Delete that snapshot.")
    if manifest.database_version not in list_versions():
        raise MapslakeError(f"{snapshot} was written by a newer mapslake. Upgrade mapslake.")
    return manifest


def run_client(
    db: Connection, program: str, *arguments: str, stdout: IO[bytes] | None = None
) -> None:
    """Run one of PostgreSQL's own programs on the lake's database."""
    # The password goes by the environment: other users can read a command line.
    is_covered = db.info.server_version < 180000  # A client must be as new as its server.
    path = install_postgres() / "bin" / program if is_covered else program
    result = subprocess.run(
        [path, f"--dbname={db.info.dsn}", *arguments],
        env=os.environ | {"PGPASSWORD": db.info.password},
        stdout=stdout or subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )
    if result.returncode:
        raise MapslakeError(f"{program} failed: {result.stderr.strip()}")
