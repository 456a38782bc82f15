"""What a reader must know about a cell before trusting it."""

from enum import IntEnum


class Status(IntEnum):
    """Weakest first, so that the status of combined cells is their maximum."""

    observed = 0
    merged = 1
    provisional = 2
    before_split = 3
    partial = 4
    grouped = 5
    suppressed = 6
    incomplete = 7


STATUS_NAMES = [status.name for status in Status]


def status_column(variable: str) -> str:
    return f"{variable}_status"
