"""The folder where clients leave deliveries: `drop/<dataset>/<project>/<file or folder>`."""

import logging
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from mapslake.bronze.local import LITTER
from mapslake.registry.telemetry import PROJECT_NAME, TelemetrySpec
from mapslake.settings import Settings

log = logging.getLogger("mapslake")
QUIET_S = 60
"""How long a delivery must have been left alone before a scheduled run takes it as whole."""


@dataclass(frozen=True)
class Dropped:
    project: str
    path: Path
    files: dict[Path, tuple[int, int]]
    """Each file's size and time of last write."""

    def remove(self) -> None:
        """Clear away what bronze now holds. If it has been written to since, it comes again."""
        if _list_files(self.path) == self.files:
            for file in self.files:
                file.unlink()
            with suppress(OSError):
                self.path.rmdir()


def find_drop_folder(settings: Settings, spec: TelemetrySpec) -> Path:
    return settings.data / "drop" / spec.id


def list_dropped(settings: Settings, spec: TelemetrySpec, quiet_s: float) -> list[Dropped]:
    """Return the whole deliveries in the order of their writing, so that a correction wins."""
    found = []
    for project, path in _list_places(find_drop_folder(settings, spec), spec.default_project):
        if not (files := _list_files(path)):
            continue
        # Copying may keep a file's time of last write, but not its time of last change.
        age_s = time.time() - max(place.stat().st_ctime for place in (path, *files))
        is_growing = any(path.rglob("*.part")) or not all(size for size, _ in files.values())
        if age_s < quiet_s or is_growing:
            log.info("%s: %s seems still to be arriving, so it waits.", spec.id, path)
        else:
            found.append(Dropped(project, path, files))
    return sorted(found, key=lambda d: (max(at for _, at in d.files.values()), d.path))


def _list_places(folder: Path, default_project: str) -> Iterator[tuple[str, Path]]:
    for path in _list_entries(folder):
        if not path.is_dir():
            yield default_project, path
        elif re.fullmatch(PROJECT_NAME, path.name):
            yield from ((path.name, delivery) for delivery in _list_entries(path))
        else:
            log.warning("%s is passed over: a project's name has only a-z, 0-9, _ and -.", path)


def _list_files(path: Path) -> dict[Path, tuple[int, int]]:
    if path.is_file():
        return {path: (path.stat().st_size, path.stat().st_mtime_ns)}
    return {file: facts for p in _list_entries(path) for file, facts in _list_files(p).items()}


def _list_entries(folder: Path) -> list[Path]:
    # A link could lead a client to another project's files.
    paths = sorted(folder.glob("*"))
    return [path for path in paths if not (path.is_symlink() or LITTER.search(path.name))]
