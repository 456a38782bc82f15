"""The lake's files: bronze, and the tables that travel between stages."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from upath import UPath

from mapslake.settings import Settings


class Storage:
    """Files named by a path relative to the lake's root, on any fsspec file system."""

    def __init__(self, root: str | Path) -> None:
        self.root = UPath(root)

    def __truediv__(self, relative: str) -> UPath:
        return self.root / relative

    @property
    def is_local(self) -> bool:
        return self.root.protocol in ("", "file")

    def list_files(self, folder: str) -> list[str]:
        """Return the finished files below a folder."""
        found = self.root.fs.find((self / folder).path)
        names = (path.removeprefix(self.root.path.rstrip("/") + "/") for path in found)
        return [name for name in names if not name.rpartition("/")[2].startswith(".")]

    @contextmanager
    def write(self, relative: str) -> Iterator[IO[bytes]]:
        """Open a file that appears whole and durable when the block ends, or not at all."""
        target = self / relative
        target.parent.mkdir(parents=True, exist_ok=True)
        if not self.is_local:
            with tempfile.TemporaryFile() as spool:
                yield spool
                spool.seek(0)
                with target.open("wb") as remote:
                    shutil.copyfileobj(spool, remote)
            return
        final = Path(target.path)
        draft = final.with_name(f".{final.name}.{os.getpid()}.part")
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(final)
        finally:
            draft.unlink(missing_ok=True)
        folder = os.open(final.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)

    @contextmanager
    def local_copy(self, relative: str) -> Iterator[Path]:
        """Yield a path on this machine with the file's content, for libraries that need one."""
        source = self / relative
        if self.is_local:
            yield Path(source.path)
            return
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder) / source.name
            source.fs.get_file(source.path, str(copy))
            yield copy


def open_storage(settings: Settings) -> Storage:
    return Storage(settings.data)
