"""One tag's samples in memory, and their flags."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import IntEnum
from typing import Any

import numpy as np

MICROSECOND = timedelta(microseconds=1)
HOUR_US = 3_600_000_000
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Flag(IntEnum):
    """Where several apply the last one is kept. `silver.name_flag` has the same order."""

    ok = 0
    rollover = 1
    interpolated = 2
    missing = 3
    first_reading = 4
    replaced = 5
    ambiguous_time = 6
    duplicate = 7
    zone_total = 8
    stale = 9
    rate_of_change = 10
    backwards = 11
    bounds = 12


FLAG_NAMES = [flag.name for flag in Flag]


@dataclass(frozen=True)
class Series:
    instants: np.ndarray
    """Microseconds since 1970 in UTC, in order."""
    numbers: np.ndarray
    """NaN for no value."""
    flags: np.ndarray

    def __len__(self) -> int:
        return len(self.instants)

    def __getitem__(self, index: Any) -> "Series":
        return Series(self.instants[index], self.numbers[index], self.flags[index])

    @classmethod
    def join(cls, parts: Sequence["Series"]) -> "Series":
        return cls(
            np.concatenate([np.empty(0, np.int64), *(part.instants for part in parts)]),
            np.concatenate([np.empty(0, np.float64), *(part.numbers for part in parts)]),
            np.concatenate([np.empty(0, np.int8), *(part.flags for part in parts)]),
        )

    @property
    def is_usable(self) -> np.ndarray:
        """Which samples have a value that no rule objected to."""
        return self.flags <= Flag.interpolated

    def between(self, start: datetime | None, end: datetime | None) -> "Series":
        first = np.searchsorted(self.instants, to_microseconds(start)) if start else None
        last = np.searchsorted(self.instants, to_microseconds(end)) if end else None
        return self[first:last]

    def sort(self) -> "Series":
        return self[np.argsort(self.instants, kind="stable")]

    def object_to(self, index: np.ndarray, flag: Flag) -> None:
        self.flags[index] = np.maximum(self.flags[index], flag.value)


def find_run_starts(*keys: np.ndarray) -> np.ndarray:
    """Return the positions where a run of equal keys starts."""
    is_start = np.zeros(len(keys[0]), bool)
    is_start[:1] = True
    for key in keys:
        is_start[1:] |= key[1:] != key[:-1]
    return np.flatnonzero(is_start)


def to_microseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // MICROSECOND


def to_moment(microseconds: int) -> datetime:
    return _EPOCH + int(microseconds) * MICROSECOND
