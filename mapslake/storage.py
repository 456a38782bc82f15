"""The lake's files: bronze, and the tables that travel between stages."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from urllib.parse import urlsplit

import fsspec
from fsspec.utils import glob_translate
from upath import UPath

from mapslake.errors import MapslakeError
from mapslake.settings import Settings


class Storage:
    """Files named by a path relative to the lake's root, on any fsspec file system."""

    def __init__(self, root: str | Path, **options: Any) -> None:
        self.root = UPath(root, **options)

    def __truediv__(self, relative: str) -> UPath:
        return self.root / relative

    @property
    def is_local(self) -> bool:
        return self.root.protocol in ("", "file")

    def list_files(self, folder: str) -> list[str]:
        """Return the finished files below a folder: all of them, or an error."""
        top = (self / folder).path
        if self.is_local:
            tree = os.walk(top, onerror=_raise_unless_missing, followlinks=True)
            found = sorted(f"{parent}/{name}" for parent, _, files in tree for name in files)
        else:
            try:
                # Some stores list an empty folder as if it were a file.
                found = [path for path in self.root.fs.find(top) if path != top and path[-1] != "/"]
            except FileNotFoundError:  # The first write creates the bucket.
                return []
        names = (path.removeprefix(self.root.path.rstrip("/") + "/") for path in found)
        return [name for name in names if not name.rpartition("/")[2].startswith(".")]

    def match_files(self, pattern: str) -> list[str]:
        """Unlike a glob, this never passes over a folder that it could not list."""
        folder = pattern.partition("*")[0].rpartition("/")[0]
        return list(filter(re.compile(glob_translate(pattern)).match, self.list_files(folder)))

    @contextmanager
    def write(self, relative: str) -> Iterator[IO[bytes]]:
        """Open a file that appears whole and durable when the block ends, or not at all."""
        target = self / relative
        target.parent.mkdir(parents=True, exist_ok=True)
        if not self.is_local:
            with tempfile.NamedTemporaryFile() as spool:
                yield spool
                spool.flush()
                # Not `open`, which would keep what it had sent when an error closes it.
                target.fs.put_file(spool.name, target.path)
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


def _raise_unless_missing(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error


def open_storage(settings: Settings) -> Storage:
    if not settings.storage:
        return Storage(settings.data)
    address = urlsplit(settings.storage)
    if not address.scheme and Path(settings.storage).is_absolute():
        return Storage(settings.storage)
    # The address appears in lineage and in messages, so it may hold no secret.
    if not address.netloc or address.password or address.query or address.scheme.startswith("http"):
        raise MapslakeError(
            "MAPSLAKE_STORAGE must look like s3://bucket/folder or /a/folder. An S3 store's "
            "address and keys go in AWS_ENDPOINT_URL, AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY."
        )
    try:
        fsspec.get_filesystem_class(address.scheme)
    except (ImportError, ValueError) as error:
        step = "Install mapslake[s3]" if address.scheme == "s3" else error
        raise MapslakeError(f"MAPSLAKE_STORAGE cannot be opened. {step}.") from None
    # A remembered listing would hide what other workers have written since.
    return Storage(settings.storage, use_listings_cache=False)
