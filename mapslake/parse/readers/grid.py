"""From a grid of cells, as in a sheet, to a table: a header, data rows, and the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from mapslake.parse.readers.header import HEAD_ROWS, NUMBER, Head
from mapslake.parse.readers.names import fold, name_columns
from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import LeftOut, Table
from mapslake.registry.reading import expand_span

# Fonte and Fonte Nuova are comuni, so the word alone makes no note.
_NOTE = (
    r"(?i)(?:font[ei]|sources?|not[ae]s?|legenda|n\.b\.?|avvertenz[ae])\s*:"
    r"|(?:\(\w{1,2}\)|\(?\*+\)?|\[\w{1,2}\]|#|©)\s*\S+\s+\S"
)
_PROSE = r"(?:\S+\s+){9}"


class Merge(NamedTuple):
    """A merged range. Rows and columns count from 0, and the last ones are included."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Grid:
    cells: pd.DataFrame
    """Stripped text. Rows and columns are numbered from 0."""
    native: pd.DataFrame | None = None
    merges: Sequence[Merge] = ()
    header: range = field(default=range(0), init=False)
    headers: list[str] = field(default_factory=list, init=False)

    @classmethod
    def from_rows(
        cls, rows: Sequence[Sequence[str | None]], merges: Sequence[Merge] = ()
    ) -> "Grid":
        tidy = [[" ".join((cell or "").split()) for cell in row] for row in rows]
        return cls(pd.DataFrame(tidy, dtype="str").fillna(""), merges=merges)

    def to_table(self, source: Source) -> Table:
        head = self._read_head()
        self._find_header(head, source)
        body = self.cells.iloc[self.header.stop :]
        filled = (body != "").to_numpy(dtype=bool)
        counts = filled.sum(axis=1)
        reasons = dict.fromkeys(self._find_notes(body, filled, counts), "a note")
        reasons |= dict.fromkeys(self._find_repeats(body), "the header again")
        is_data = (counts > 0) & ~body.index.isin(list(reasons))
        is_used = filled[is_data].any(axis=0) | np.array(self.headers, dtype=bool)

        def cut(frame: pd.DataFrame) -> pd.DataFrame:
            frame = keep_rows(frame.iloc[self.header.stop :], is_data)
            frame = frame.set_axis(name_columns(self.headers), axis=1).loc[:, is_used]
            return frame.set_axis(frame.index + 1)

        above = (" ".join(dict.fromkeys(filter(None, r))) for r in head.rows[: self.header.start])
        return Table(
            cut(self._fill_merged_labels()),
            preamble="\n".join(filter(None, above)),
            native=None if self.native is None else cut(self.native),
            left_out=[
                LeftOut(n + 1, "set_aside", f"{reason}: {quote_row(self.cells.iloc[n].tolist())}")
                for n, reason in sorted(reasons.items())
            ],
        )

    def _read_head(self) -> Head:
        rows = self.cells.iloc[:HEAD_ROWS].to_numpy(dtype=object, copy=True)
        for top, left, bottom, right in self.merges:
            if top < rows.shape[0] and left < rows.shape[1]:
                rows[top : bottom + 1, left : right + 1] = rows[top, left]
        return Head(rows.tolist(), bool(self.merges))

    def _find_header(self, head: Head, source: Source) -> None:
        read, width = source.read, self.cells.shape[1]
        if read.header:
            rows = expand_span(read.header, 0)
            if not rows or rows.stop - 1 > len(head.rows):
                self.headers = [""] * width
                return
            self.header = range(rows.start - 1, rows.stop - 1)
        elif not read.columns:
            self.header = head.find_header(source.wanted)
        self.headers = (
            [*read.columns, *[""] * width][:width] if read.columns else head.join(self.header)
        )

    def _find_notes(self, body: pd.DataFrame, filled: np.ndarray, counts: np.ndarray) -> list[int]:
        """Return the rows that are text about the table. A row with a figure is never one."""
        if not filled.any():
            return []
        notes = set()
        is_wide = sum(map(bool, self.headers)) > 1
        marked = body[0].str.match(_NOTE).to_numpy(dtype=bool)
        full = np.flatnonzero((counts > 1) & ~marked) if is_wide else np.flatnonzero(counts)[:1]
        end = full[-1] if len(full) else -1
        gaps = np.flatnonzero((counts == 0) | marked)
        foot = min(gaps[gaps > end], default=len(body)) if len(full) else len(body)
        banners = {m.top for m in self.merges if m.right - m.left >= max(1, body.shape[1] // 2)}
        lone = (counts == 1) & is_wide
        for column in np.flatnonzero(filled[lone].any(axis=0)):
            rows = np.flatnonzero(lone & filled[:, column])
            text = body[column].iloc[rows]
            is_note = text.str.match(_NOTE) | text.str.match(_PROSE) | text.index.isin(banners)
            is_note |= (rows > foot) | ((rows > end) & text.str.contains(r"\w: "))
            notes |= set(text.index[is_note & ~text.str.fullmatch(rf"[A-Z]?{NUMBER}")])
        for n in np.flatnonzero(marked & (counts > 0)):
            if not body.iloc[n, 1:].str.fullmatch(NUMBER).any() or (
                n > end >= 0 and body.iat[n, 0][0].isalpha()
            ):
                notes.add(body.index[n])
        return sorted(map(int, notes))

    def _find_repeats(self, body: pd.DataFrame) -> list[int]:
        repeats = []
        for n in self.header:
            row = self.cells.iloc[n].tolist()
            if any(row):
                column = next(i for i, cell in enumerate(row) if cell)
                alike = body[body[column].str.lstrip("\ufeff").str.lower() == row[column].lower()]
                folded = list(map(fold, row))
                for m, other in zip(alike.index, alike.to_numpy().tolist(), strict=True):
                    if list(map(fold, other)) == folded:
                        repeats.append(int(m))
        return repeats

    def _fill_merged_labels(self) -> pd.DataFrame:
        """Repeat a label merged over several rows. A figure is not: it would be counted twice."""
        tall = [m for m in self.merges if m.bottom > m.top >= self.header.stop]
        cells = self.cells.copy(deep=False)
        for left in {m.left for m in tall if m.left in cells}:
            column = cells[left].to_numpy(dtype=object, copy=True)
            is_figure = cells[left].str.fullmatch(rf"{NUMBER}").to_numpy(dtype=bool)
            for top, _, bottom, _ in (m for m in tall if m.left == left and m.top < len(column)):
                if not is_figure[top] or left == 0:
                    column[top : bottom + 1] = column[top]
            cells[left] = pd.array(column, dtype="str")
        return cells


def keep_rows(frame: pd.DataFrame, is_kept: np.ndarray) -> pd.DataFrame:
    """Filter rows, without a copy of the table if they are all in one run."""
    kept = np.flatnonzero(is_kept)
    if len(kept) and kept[-1] - kept[0] + 1 == len(kept):
        return frame.iloc[kept[0] : kept[-1] + 1]
    return frame.iloc[kept]


def quote_row(cells: Sequence[str], separator: str = " ") -> str:
    text = separator.join(cells).strip()
    return repr(text if len(text) <= 200 else f"{text[:200]}...")
