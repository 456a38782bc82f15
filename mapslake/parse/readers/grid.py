"""From a grid of cells, as in a sheet, to a table: a header, data rows, and the rest."""

from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mapslake.parse.readers.header import HEAD_ROWS, NUMBER, Head, is_labels, list_aliases
from mapslake.parse.readers.names import name_columns
from mapslake.parse.readers.notes import find_notes, find_repeats
from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import LeftOut, Table
from mapslake.parse.readers.typed import write_column
from mapslake.registry.reading import expand_span


class Merge(NamedTuple):
    """A merged range. Rows and columns count from 0, and the last ones are included."""

    top: int
    left: int
    bottom: int
    right: int


class Grid:
    """Stripped text, with rows and columns numbered from 0, and what each row is."""

    def __init__(
        self,
        source: Source,
        cells: pd.DataFrame,
        native: pd.DataFrame | None = None,
        merges: Sequence[Merge] | None = None,
    ) -> None:
        self.cells, self.native, self.merges = cells, native, merges or ()
        self.head = self._read_head(has_merges=merges is not None)
        self.header = self._find_header(source)
        width = cells.shape[1]
        parts = [[name] for name in source.read.columns] or self.head.split(self.header)
        self.parts = [*parts, *[[]] * width][:width]
        self.headers = [" ".join(parts) for parts in self.parts]
        self.filled = np.empty(cells.shape, dtype=bool, order="F")
        for n, (_, column) in enumerate(cells.items()):
            self.filled[:, n] = np.asarray(pc.binary_length(pa.array(column.array))) > 0
        self.is_data = np.asarray(self.filled.any(axis=1))
        self.is_data[: self.header.stop] = False
        self.left_out: dict[int, LeftOut] = {}
        self._set_aside_text()

    @classmethod
    def from_rows(
        cls,
        source: Source,
        rows: Sequence[Sequence[str | None]],
        merges: Sequence[Merge] | None = None,
    ) -> "Grid":
        source.check_size(len(rows), max(map(len, rows)))
        tidy = [[" ".join((cell or "").split()) for cell in row] or [""] for row in rows]
        return cls(source, pd.DataFrame(tidy, dtype="str").fillna(""), merges=merges)

    @classmethod
    def from_values(
        cls, source: Source, rows: Sequence[Sequence[Any]], merges: Sequence[Merge]
    ) -> "Grid":
        """Make the grid of a sheet, whose cells have types."""
        columns = [write_column(column) for column in zip_longest(*rows)]
        cells, native = (pd.DataFrame(dict(enumerate(c))) for c in zip(*columns, strict=True))
        return cls(source, cells, native, merges or None)

    def leave_out(self, row: LeftOut) -> None:
        self.is_data[row.row_number - 1] = False
        self.left_out[row.row_number] = row

    def to_table(self) -> Table:
        self._fill_merged_labels()
        is_named = np.array([bool(header) for header in self.headers])
        is_used = self.filled.any(axis=0, where=self.is_data[:, None]) | is_named
        is_used[self._gather_merged_columns()] = False
        used = np.flatnonzero(is_used).tolist()
        names = name_columns([self.headers[n] or f"column {n + 1}" for n in used])
        rows = np.flatnonzero(self.is_data)
        # A slice shares memory with the grid, where a list of rows would copy it.
        is_one_run = len(rows) and rows[-1] - rows[0] + 1 == len(rows)
        taken = slice(rows[0], rows[-1] + 1) if is_one_run else rows

        def cut(frame: pd.DataFrame) -> pd.DataFrame:
            return frame.iloc[taken][used].set_axis(names, axis=1).set_axis(rows + 1)

        above = self.head.rows[: self.header.start]
        return Table(
            cut(self.cells),
            preamble="\n".join(" ".join(dict.fromkeys(filter(None, r))) for r in above if any(r)),
            native=None if self.native is None else cut(self.native),
            left_out=sorted(self.left_out.values()),
            aliases={
                name: list_aliases(self.parts[n]) for name, n in zip(names, used, strict=True)
            },
        )

    def _read_head(self, has_merges: bool) -> Head:
        rows = self.cells.iloc[:HEAD_ROWS].to_numpy(dtype=object, copy=True)
        for top, left, bottom, right in self.merges:
            if top < rows.shape[0] and left < rows.shape[1]:
                rows[top : bottom + 1, left : right + 1] = rows[top, left]
        return Head(rows.tolist(), has_merges)

    def _find_header(self, source: Source) -> range:
        if source.read.header:
            rows = expand_span(source.read.header, 0)
            return range(rows.start - 1, min(rows.stop - 1, len(self.head.rows)))
        return range(0) if source.read.columns else self.head.find_header(source.wanted)

    def _set_aside_text(self) -> None:
        start, half = self.header.stop, max(1, len(self.headers) // 2)
        body = self.cells.iloc[start:]
        banners = [m.top for m in self.merges if m.right - m.left >= half]
        is_wide = sum(map(bool, self.headers)) > 1
        reasons = dict.fromkeys(find_notes(body, self.filled[start:], banners, is_wide), "a note")
        header_rows = [self.cells.iloc[n].tolist() for n in self.header]
        reasons |= dict.fromkeys(find_repeats(body, header_rows), "the header again")
        for n, row in enumerate(self.head.rows[: self.header.start]):
            if self.filled[n].sum() > half and not is_labels(row):
                reasons[n] = "above the header"
        rows = self.cells.iloc[list(reasons)].to_numpy().tolist() if reasons else []
        for (n, reason), row in zip(reasons.items(), rows, strict=True):
            text = quote(" ".join(filter(None, row)))
            self.leave_out(LeftOut(int(n) + 1, "set_aside", f"{reason}: {text}"))

    def _fill_merged_labels(self) -> None:
        """Repeat a label merged over several rows. A figure is not: it would be counted twice."""
        tall = [m for m in self.merges if m.bottom > m.top >= self.header.stop]
        for left in {m.left for m in tall if m.left in self.cells}:
            column = self.cells[left].to_numpy(dtype=object, copy=True)
            is_figure = self.cells[left].str.fullmatch(NUMBER).to_numpy(dtype=bool)
            for top, _, bottom, _ in (m for m in tall if m.left == left and m.top < len(column)):
                if left == 0 or not is_figure[top]:
                    column[top : bottom + 1] = column[top]
            self.cells[left] = pd.array(column, dtype="str")

    def _gather_merged_columns(self) -> list[int]:
        """Make one column of those under a merged header that only indent; return the spare."""
        spare = []
        for header, group in groupby(range(len(self.headers)), self.headers.__getitem__):
            first, *others = group
            if not (self.merges and header and others):
                continue
            if (self.filled[:, [first, *others]][self.is_data].sum(axis=1) <= 1).all():
                for other in others:
                    for frame in (f for f in (self.cells, self.native) if f is not None):
                        frame[first] = frame[first].mask(self.filled[:, other], frame[other])
                spare += others
        return spare


def quote(text: str) -> str:
    text = text.strip()
    return repr(text if len(text) <= 200 else f"{text[:200]}...")
