"""A file, or a member of an archive, with what is sought in it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import IO

from mapslake.errors import FileError
from mapslake.parse.readers import limits
from mapslake.parse.readers.names import Wanted
from mapslake.registry.reading import ReadSpec


class UnknownFormatError(FileError):
    """The content is of no format that holds tables. Inside an archive it is passed over."""


@dataclass(frozen=True)
class Source:
    name: str
    open: Callable[[], IO[bytes]]
    read: ReadSpec
    wanted: Wanted = ()
    depth: int = 0
    """How many archives it is inside."""
    unpacked: Counter[str] = field(default_factory=Counter)
    """The bytes and members met so far, shared by all that is in one file."""

    def read_bytes(self, size: int = -1) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def read_text(self) -> str:
        from bs4 import UnicodeDammit

        stated = [self.read.encoding] if self.read.encoding else []
        decoded = UnicodeDammit(self.read_bytes(), stated, user_encodings=["utf-8", "cp1252"])
        return decoded.unicode_markup or ""

    def error(self, problem: str) -> FileError:
        return FileError(f"{self.name}: {problem}")

    def check_size(self, rows: int, columns: int) -> None:
        if rows * columns > limits.MAX_CELLS or columns > limits.MAX_COLUMNS:
            raise self.error(
                f"a table of {rows:,} rows by {columns:,} columns is over the limit of "
                f"{limits.MAX_CELLS:,} cells or {limits.MAX_COLUMNS:,} columns. "
                "Remove stray cells far from the table, or split the file."
            )

    def match(self, key: str, names: list[str]) -> list[str]:
        """Return the members or sheets that the `read` key allows: all if it is not set."""
        pattern = getattr(self.read, key)
        if pattern is None or pattern in names:
            return [pattern] if pattern else names
        sought = pattern.strip().casefold()
        return [
            name
            for name in names
            if any(fnmatchcase(n.strip().casefold(), sought) for n in (name, name.split("/")[-1]))
        ]

    def select(self, key: str, names: list[str]) -> list[str]:
        """Like `match`, but refuse a key that matches nothing."""
        chosen = self.match(key, names)
        if names and not chosen:
            raise self.error(
                f"`read.{key}` is {getattr(self.read, key)!r}, which matches nothing. "
                f"The file has: {', '.join(map(repr, names[:50]))}."
            )
        return chosen
