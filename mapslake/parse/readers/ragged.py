"""CSV rows with too many or too few fields: read if only one reading fits, else rejected."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
import pandas as pd

from mapslake.parse.readers.grid import Grid, quote
from mapslake.parse.readers.header import NUMBER
from mapslake.parse.readers.names import count_found, name_columns, shorten
from mapslake.parse.readers.records import Records, find_usual
from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import LeftOut

MAX_READINGS = 500
_SAMPLE_ROWS = 20_000
_HABIT_SHARE = 0.05
_TRAITS = {"empty": "^$", "text": ".", "long": ".{4}", "digits": r"\d", "lower case": "[a-z]"}

Reading = tuple[str, ...]


def mend_long_rows(grid: Grid, records: Records, source: Source) -> None:
    named = max((n + 1 for n, header in enumerate(grid.headers) if header), default=0)
    if not named or not grid.is_data.any():
        return
    usual = find_usual(records.widths[grid.is_data])
    width = max(named, min(usual, max((records.widths[n] for n in grid.header), default=0)))
    overflows = grid.is_data & grid.filled[:, width:].any(axis=1)
    is_long = overflows | (grid.is_data & (records.widths > max(width, usual)))
    # If many rows end in spare separators and none spills over, that is the writer's habit.
    is_habit = not overflows.any() and is_long.sum() >= max(3, _HABIT_SHARE * grid.is_data.sum())
    if is_habit or not is_long.any():
        return

    sound = grid.cells.iloc[np.flatnonzero(grid.is_data & ~is_long)[:_SAMPLE_ROWS], :width]
    mender = _Mender(sound, grid.headers[:width], records.separator, source)
    rows, mended = np.flatnonzero(is_long), {}
    for n, fields in zip(rows, grid.cells.iloc[rows].to_numpy().tolist(), strict=True):
        fields = fields[: records.widths[n]]
        if reading := mender.settle(fields):
            mended[n] = reading
            continue
        reason = (
            f"it has {len(fields)} fields for {width} columns: "
            f"{quote(records.separator.join(fields))}. Quote the value that holds "
            f"{records.separator!r}, or name its column in `read.spill`; if the header lacks "
            "a name, list all in `read.columns` and set `read.header`"
        )
        grid.leave_out(LeftOut(int(n) + 1, "rejected", reason))
    if mended:
        grid.cells.iloc[list(mended), :width] = np.array(list(mended.values()), dtype=object)
        grid.filled[list(mended), width:] = False


def reject_short_rows(grid: Grid, records: Records, has_last_end: bool) -> None:
    """Reject a row that may be cut, or have lost a field from its middle. Others are padded."""
    rows = np.flatnonzero(grid.is_data)
    widths = records.widths[rows]
    usual = find_usual(widths)
    is_short = (usual / 2 < widths) & (widths < usual)

    def reject(n: int, reason: str) -> None:
        line = quote(records.separator.join(grid.cells.iloc[n, : records.widths[n]]))
        grid.leave_out(LeftOut(int(n) + 1, "rejected", reason.replace("{}", line)))

    is_open = not has_last_end and grid.is_data[-1] and len(rows) > 2
    if is_open and 1 < widths[-1] < widths[:-1].min():
        reject(rows[-1], "the file ends in the middle of {}. Download it again")
    # Some writers leave out empty last fields: in every row, or in blocks of rows as Excel does.
    full = rows[widths == usual]
    if not is_short.any() or (is_short.sum() > 1 and grid.filled[full, usual - 1].all()):
        return
    is_alone = is_short & ~np.r_[False, is_short[:-1]] & ~np.r_[is_short[1:], True]
    list_traits = cache(lambda column: _list_traits(grid.cells.iloc[full[:_SAMPLE_ROWS], column]))
    for n in rows[is_alone]:
        last = np.flatnonzero(grid.filled[n])[-1]
        if last and _describe(grid.cells.iat[n, last]) <= list_traits(last + 1):
            problem = f"it has {records.widths[n]} fields for {usual} columns: {{}}"
            reject(n, f"{problem}. Add a {records.separator!r} where the empty one belongs")


class _Mender:
    """Tries each way of joining a row's fields against what the sound rows' columns hold."""

    def __init__(
        self, sound: pd.DataFrame, headers: list[str], separator: str, source: Source
    ) -> None:
        self.separator, self.width = separator, len(headers)
        self.traits = [_list_traits(sound[n]) for n in sound]
        names = [[name, *shorten(name)] for name in name_columns(headers)]
        self.is_wanted = [not source.wanted or count_found(n, source.wanted) > 0 for n in names]
        spills = (n for n, name in enumerate(names) if count_found(name, [source.read.spill]))
        self.spill = next(spills, None)

    def settle(self, fields: list[str]) -> Reading | None:
        as_is, has_overflow = tuple(fields[: self.width]), any(fields[self.width :])
        fits_as_is = all(map(self._fits, range(self.width), as_is))
        joined = self._list_joined(fields)
        if joined is None:
            return None
        if self.spill is not None and (has_overflow or not fits_as_is or joined):
            chosen = [r for r in joined if self._list_joins(r) == [self.spill]]
            return chosen[0] if len(chosen) == 1 else self._join_spill(fields, joined)
        if not joined:
            return None if has_overflow else as_is
        first = joined[0]
        if any("number" in _describe(first[n]) for n in self._list_joins(first)):
            return None  # "12,5" may be one figure or two.
        rivals = [*joined[1:], *([as_is] if fits_as_is else [])]
        return first if all(self._agree(first, rival) for rival in rivals) else None

    def _join_spill(self, fields: list[str], joined: list[Reading]) -> Reading | None:
        """Follow the spec, unless the content shows that the separator is somewhere else."""
        start = self.spill or 0
        end = start + 1 + len(fields) - self.width
        reading = (*fields[:start], self.separator.join(fields[start:end]), *fields[end:])
        if not joined:
            return reading
        fits = all(self._fits(n, cell) for n, cell in enumerate(reading) if n != start)
        if fits:
            return reading
        return joined[0] if all(self._agree(joined[0], other) for other in joined) else None

    def _list_joined(self, fields: list[str]) -> list[Reading] | None:
        """Return the readings with joined fields that fit every column; None if too many."""
        readings: list[tuple[Reading, int]] = [((), 0)]
        for column in range(self.width):
            last_end = len(fields) - (self.width - column - 1)
            readings = [
                ((*cells, cell), end)
                for cells, start in readings
                for end in range(start + 1, min(last_end, start + 20) + 1)
                if (end == start + 1 or (fields[start] and fields[end - 1]))
                and self._fits(column, cell := self.separator.join(fields[start:end]))
            ]
            if len(readings) > MAX_READINGS:
                return None
        return [cells for cells, end in readings if end > self.width and not any(fields[end:])]

    def _list_joins(self, reading: Reading) -> list[int]:
        return [n for n, cell in enumerate(reading) if self.separator in cell]

    def _fits(self, column: int, cell: str) -> bool:
        return _describe(cell) <= self.traits[column]

    def _agree(self, one: Sequence[str], other: Sequence[str]) -> bool:
        return all(
            a == b or not (is_wanted or "number" in _describe(a) | _describe(b))
            for a, b, is_wanted in zip(one, other, self.is_wanted, strict=True)
        )


def _list_traits(column: pd.Series) -> set[str]:
    return set().union(*map(_describe, column.unique().tolist()))


@lru_cache(maxsize=10_000)
def _describe(cell: str) -> frozenset[str]:
    if re.fullmatch(NUMBER, cell):
        return frozenset({"number"})
    return frozenset(trait for trait, pattern in _TRAITS.items() if re.search(pattern, cell))
