"""A file on its way into bronze, and whether it says anything new."""

import hashlib
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from mapslake.errors import MapslakeError
from mapslake.hashes import hash_file

_SESSION_TOKENS = re.compile(
    rb"(?i)<input\b[^<>]*\btype=[\"']?hidden[^<>]*>|<meta\b[^<>]*(?:csrf|token)[^<>]*>"
    rb"|(?:jsessionid|phpsessid|nonce|csrf_?token|p_auth)=[\"']?[\w.:!+/=-]*"
)


class MissingFileError(MapslakeError):
    """The source has no such file, or sent an error in its place."""


@dataclass(frozen=True)
class Incoming:
    name: str
    path: Path
    url: str | None = None
    entry: str | None = None

    @cached_property
    def sha256(self) -> str:
        return hash_file(self.path)


def hash_files(paths: Iterable[Path]) -> list[str]:
    def try_hash(path: Path) -> str:
        try:
            return hash_file(path)
        except OSError:
            return ""  # Archiving it reports the fault.

    return list(map(try_hash, paths))


def read_head(path: Path) -> bytes:
    """Return the first bytes, without a byte order mark or leading blanks."""
    with path.open("rb") as file:
        return file.read(4096).removeprefix(b"\xef\xbb\xbf").lstrip()


def is_page(head: bytes) -> bool:
    tag = rb"(?i)<(!doctype html|html|head|body|title|h1|br|div|p|script|table)[\s>/]"
    return head.startswith(b"<") and re.search(tag, head) is not None


def digest_content(file: Incoming) -> str:
    """Hash what a file says, leaving out how a zip was packed and a page's session tokens."""
    head = read_head(file.path)
    if is_page(head):
        return hashlib.sha256(_SESSION_TOKENS.sub(b"", file.path.read_bytes())).hexdigest()
    if head.startswith(b"PK"):
        try:
            with zipfile.ZipFile(file.path) as archive:
                members = sorted(
                    (member.filename, member.file_size, member.CRC)
                    for member in archive.infolist()
                    # A workbook made on request states there when it was made.
                    if not member.is_dir() and member.filename != "docProps/core.xml"
                )
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            return file.sha256
        return hashlib.sha256(repr(members).encode()).hexdigest()
    return file.sha256
