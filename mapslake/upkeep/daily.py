"""What a lake needs each day to run for years: a backup, and old files cleared away."""

import os
import time
from contextlib import suppress
from pathlib import Path

from mapslake.batches import list_archived
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.pipeline.report import log
from mapslake.upkeep.backup import back_up

WORK_DAYS, LOG_DAYS = 7, 30
_DAY_S = 24 * 3600


def back_up_daily(lake: Lake) -> None:
    settings = lake.settings
    if not settings.backups_kept:
        log.info("No backup: MAPSLAKE_BACKUPS_KEPT is 0.")
    elif settings.storage and not settings.backups:
        # Each worker would keep a part of the backups, on a disk that goes when it does.
        raise MapslakeError(
            "A lake with MAPSLAKE_STORAGE has no default place for backups. Set MAPSLAKE_BACKUPS "
            "to a folder that every worker has, or MAPSLAKE_BACKUPS_KEPT to 0."
        )
    elif list_archived(lake):
        back_up(lake, settings.backups or settings.data / "backups", settings.backups_kept)
    else:
        log.info("No backup: the lake is empty.")


def clear_old_files(lake: Lake) -> None:
    """A run parses an unfinished batch afresh, so no old work file is needed."""
    data, storage, count = lake.settings.data, lake.storage, 0
    if storage.is_local:
        count += _clear_folder(Path((storage / "work").path), WORK_DAYS)
    else:
        for name in storage.list_files("work"):
            with suppress(FileNotFoundError):  # A run may clear its own meanwhile.
                written_at = storage.root.fs.modified((storage / name).path)
                if time.time() - written_at.timestamp() > WORK_DAYS * _DAY_S:
                    (storage / name).unlink()
                    count += 1
    count += _clear_folder(data / "work", WORK_DAYS)  # Downloads on their way to storage.
    # Logs anywhere else are those of somebody else's Airflow.
    count += _clear_folder(data / "airflow" / "logs", LOG_DAYS)
    log.info("Deleted %d old work files and logs.", count)


def _clear_folder(folder: Path, days: int) -> int:
    limit, old, count = time.time() - days * _DAY_S, [], 0
    for parent, folders, files in os.walk(folder):
        for path in (Path(parent, name) for name in folders + files):
            with suppress(FileNotFoundError):
                if path.lstat().st_mtime < limit:
                    old.append(path)
    for path in reversed(old):
        if path.is_dir() and not path.is_symlink():
            with suppress(OSError):  # It still holds newer files.
                path.rmdir()
        else:
            path.unlink(missing_ok=True)
            count += 1
    return count
