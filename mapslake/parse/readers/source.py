"""A file, or a member of an archive, with what is sought in it."""

from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import IO

from mapslake.errors import FileError
from mapslake.parse.readers.names import Wanted
from mapslake.registry.reading import ReadSpec


@dataclass(frozen=True)
class Source:
    name: str
    open: Callable[[], IO[bytes]]
    read: ReadSpec
    wanted: Wanted = ()

    def read_bytes(self, size: int = -1) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def read_text(self, size: int = -1) -> str:
        from bs4 import UnicodeDammit

        stated = [self.read.encoding] if self.read.encoding else []
        decoded = UnicodeDammit(self.read_bytes(size), stated, user_encodings=["utf-8", "cp1252"])
        return decoded.unicode_markup or ""

    def error(self, problem: str) -> FileError:
        return FileError(f"{self.name}: {problem}")

    def select(self, key: str, names: list[str]) -> list[str]:
        """Return the members or sheets that the `read` key allows: all if it is not set."""
        pattern = getattr(self.read, key)
        if pattern is None:
            return names
        if pattern in names:
            return [pattern]
        sought = pattern.strip().casefold()
        chosen = [
            name
            for name in names
            if any(fnmatchcase(n.strip().casefold(), sought) for n in (name, name.split("/")[-1]))
        ]
        if not chosen:
            listed = ", ".join(map(repr, names[:50]))
            raise self.error(f"no {key} matches {pattern!r}. Set `read.{key}` to one of: {listed}.")
        return chosen
