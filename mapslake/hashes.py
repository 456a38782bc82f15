"""SHA-256 of files, and fingerprints of values."""

import hashlib
from typing import IO, Any


def hash_file(path: Any) -> str:
    """`path` is a local one, or one in storage."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def copy_and_hash(source: IO[bytes], target: IO[bytes]) -> str:
    """Return the hash of the very bytes that were written."""
    digest = hashlib.sha256()
    while chunk := source.read(1 << 20):
        digest.update(chunk)
        target.write(chunk)
    return digest.hexdigest()


def hash_values(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:32]
