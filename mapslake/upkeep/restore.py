"""Brings a backup into an empty lake."""

from pathlib import Path

from mapslake.db.connection import Connection, connect, fetch_value, find_writer_url, hold_lock
from mapslake.db.migrate import migrate, require_postgis
from mapslake.db.roles import READABLE_SCHEMAS, grant_reading
from mapslake.errors import MapslakeError
from mapslake.hashes import hash_file
from mapslake.settings import Settings
from mapslake.storage import Storage, open_storage
from mapslake.upkeep.backup import (
    DUMP,
    GROWING_FILE,
    MANIFEST,
    copy_file,
    list_snapshots,
    read_manifest,
    run_client,
)


def restore(settings: Settings, path: Path) -> Path:
    """Restore a snapshot, or a backup folder's latest one, and return it."""
    snapshots = [path] if (path / MANIFEST).exists() else list_snapshots(path)
    if not snapshots:
        raise MapslakeError(f"{path} holds no finished backup. Give the folder made by `backup`.")
    snapshot = snapshots[-1].resolve()
    manifest, backup = read_manifest(snapshot), Storage(snapshot.parents[1])
    files = manifest.files
    _verify(backup, files | {f"snapshots/{snapshot.name}/{DUMP}": manifest.dump_sha256})

    storage, url = open_storage(settings), find_writer_url(settings)
    with connect(url) as db, hold_lock(db, "migrations"):
        _require_empty(settings, db, storage, files)
        require_postgis(db)
        folders = {name.rpartition("/_metadata/")[0] for name in files}
        lists = [f"{folder}/_metadata/{GROWING_FILE}" for folder in sorted(folders) if folder]
        for name in [*files, *(name for name in lists if (backup / name).exists())]:
            copy_file(backup, storage, name, files.get(name))
        # Any command may have made the empty tables. The reader is kept, as its role outlives them.
        has_reader = fetch_value(db, "SELECT to_regclass('private.reader')")
        readers = db.execute("TABLE private.reader").fetchall() if has_reader else []
        db.execute(f"DROP SCHEMA IF EXISTS private, {', '.join(READABLE_SCHEMAS)} CASCADE")
        db.execute("DROP TABLE IF EXISTS public.mapslake_version")
        options = ["--single-transaction", "--no-owner", "--no-privileges"]
        run_client(db, "pg_restore", *options, str(snapshot / DUMP))
        db.cursor().executemany("INSERT INTO private.reader VALUES (%s, %s)", readers)
        grant_reading(db)
    with connect(url) as db:
        migrate(db, url)
        db.execute("ANALYZE (SKIP_LOCKED)")
    return snapshot


def _verify(backup: Storage, hashes: dict[str, str]) -> None:
    damaged = [
        str(backup / name)
        for name, sha256 in hashes.items()
        if ".." in name.split("/")
        or not name.startswith(("bronze/", "snapshots/"))
        or not (backup / name).exists()
        or hash_file(backup / name) != sha256
    ]
    if damaged:
        heading = "Nothing was restored, because these files of the backup are missing or damaged:"
        raise MapslakeError("\n  ".join([heading, *damaged]))


def _require_empty(
    settings: Settings, db: Connection, storage: Storage, files: dict[str, str]
) -> None:
    """Files that the backup has too may be there: an interrupted restore leaves them."""
    has_tables = fetch_value(db, "SELECT to_regclass('bronze.batches')")
    has_rows = has_tables and fetch_value(db, "SELECT EXISTS (SELECT FROM bronze.batches)")
    others = set(storage.list_files("bronze")) - files.keys()
    if has_rows or any(not name.endswith(GROWING_FILE) for name in others):
        raise MapslakeError(
            f"The lake in {settings.data} holds data, and a restore never overwrites any. Point "
            "MAPSLAKE_DATA at a new folder, and any MAPSLAKE_DATABASE_URL at an empty database."
        )
