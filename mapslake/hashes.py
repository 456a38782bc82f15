"""SHA-256 of files, and fingerprints of values."""

import hashlib
from typing import Any


def hash_file(path: Any) -> str:
    """`path` is a local one, or one in storage."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def hash_values(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:32]
