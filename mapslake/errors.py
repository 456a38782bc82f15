"""Errors that a user can act on: shown as a message, without a traceback."""

import difflib
from collections.abc import Iterable


class MapslakeError(Exception):
    """Says where the fault is (dataset, file, row, value) and what to do next."""


class TransientError(MapslakeError):
    """A fault that may pass by itself, such as a timeout. The only kind that is retried."""


class SpecError(MapslakeError):
    """A dataset's YAML file is wrong."""


class FileError(MapslakeError):
    """A data file cannot be read as its spec describes it."""


def suggest_nearest(word: str, choices: Iterable[str]) -> str:
    """Return " Did you mean ...?" to append to a message, or nothing if no choice is close."""
    nearest = difflib.get_close_matches(word, list(choices), n=3, cutoff=0.6)
    return f" Did you mean {' or '.join(map(repr, nearest))}?" if nearest else ""
