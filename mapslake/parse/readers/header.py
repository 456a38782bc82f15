"""Finding the header among the first rows of a grid."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from statistics import median_high

from mapslake.parse.readers.names import Wanted, count_found, fold, name_columns, shorten

HEAD_ROWS = 200
MAX_DEPTH = 5
NUMBER = r"[-+−]?(?:\d[\d.,' ]*|[.,]\d+)(?:[eE][-+]?\d+)? ?%?"
_FIGURE = re.compile(rf"(?!(?:19|20)\d\d$)(?:{NUMBER}|\d+[-/]\d+[-/]\d+.*)")
_MISSING = re.compile(r"(?i)[-–.*…x?]+|n[./ ]*[dcpa]\.?|#.*|null|nan|non .*")

Row = Sequence[str]


@dataclass
class Head:
    """The first rows of a grid, each merged cell repeated over its range."""

    rows: list[list[str]]
    has_merges: bool = False

    def find_header(self, wanted: Wanted) -> range:
        """Return the header's rows: those that look like one, unless others have more wanted."""
        guess = self._extend(self._guess_row())
        if self._count(guess, wanted) == len(wanted):
            return guess
        starts = self._list_starts(wanted)
        spans = [guess, *map(self._extend, starts)]
        for depth in range(1, MAX_DEPTH + 1):
            # Below its first row a header has only labels: it must not swallow data.
            spans += [
                range(n, n + depth)
                for n in starts
                if n + depth <= len(self.rows) and all(map(is_labels, self.rows[n + 1 : n + depth]))
            ]
        return max(spans, key=lambda span: self._count(span, wanted))

    def split(self, span: range) -> list[list[str]]:
        """Return the parts of each column's header, from the top down."""
        rows = [list(self.rows[n]) for n in span]
        if not self.has_merges:
            _spread_groups(rows)
        return [list(dict.fromkeys(filter(None, parts))) for parts in zip(*rows, strict=True)]

    def join(self, span: range) -> list[str]:
        return [" ".join(parts) for parts in self.split(span)]

    def _count(self, span: range, wanted: Wanted) -> int:
        columns = self.split(span)
        names = name_columns([" ".join(parts) for parts in columns])
        names += [alias for parts in columns for alias in list_aliases(parts)]
        return count_found([*names, *(short for name in names for short in shorten(name))], wanted)

    def _list_starts(self, wanted: Wanted) -> list[int]:
        """Return the rows with a cell that could be a wanted header, or a part of one."""
        sought = "\n".join(fold(name) for names in wanted for name in names)
        return [
            n
            for n, row in enumerate(self.rows)
            if count_found(row, wanted)
            or (is_labels(row) and any(len(c) > 2 and fold(shorten(c)[1]) in sought for c in row))
        ]

    def _guess_row(self) -> int:
        filled = [n for n, row in enumerate(self.rows) if any(row)]
        if not filled:
            return 0
        widths = {n: _count_runs(self.rows[n]) for n in filled}
        usual = median_high([width for width in widths.values() if width > 1] or [1])
        wide = [n for n in filled if widths[n] > usual / 2]
        first_data = next((n for n in wide[1:] if _is_figures(self.rows[n], usual)), None)
        end = first_data or filled[0] + 30
        labels = [n for n in wide if n < end and is_labels(self.rows[n])]
        data = self.rows[first_data] if first_data else []
        named = {n: len(set(compress(self.rows[n], data)) - {""}) for n in labels}
        for n in labels:
            # A title in several cells, or a line such as "Author; ISTAT", has the header below it.
            below = self._extend(n).stop
            may_lack_names = self.has_merges or widths[n] < usual
            is_title = (
                data
                and self.rows[n][0]
                and any(
                    (may_lack_names and named[m] > named[n])
                    or (widths[m] >= widths[n] and self._follows_gap(m))
                    for m in labels
                    if m >= below and _is_names(self.rows[m])
                )
            )
            if not is_title and not self.rows[n][0].endswith(":"):
                return n
        return labels[0] if labels else wide[0]

    def _follows_gap(self, n: int) -> bool:
        """Say whether an empty row parts a row from those above, but not from those below."""
        return not any(self.rows[n - 1]) and n + 1 < len(self.rows) and any(self.rows[n + 1])

    def _extend(self, row: int) -> range:
        start, end = row, row + 1
        while end < min(len(self.rows) - 1, start + MAX_DEPTH) and self._is_subheader(end):
            end += 1
        while start > max(0, end - MAX_DEPTH) and self._is_group_row(start - 1, end):
            start -= 1
        return range(start, end)

    def _is_subheader(self, n: int) -> bool:
        """Say whether a row names the parts of the groups above it. Data would have a key."""
        above, row = self.rows[n - 1], self.rows[n]
        first = next((i for i, cell in enumerate(above) if cell), 0)
        splits_group = any(
            row[i] and row[i] != row[i - 1] and above[i] in ("", above[i - 1])
            for i in range(1, len(row))
        )
        names_keys = first > 1 and all(row)
        lacks_key = row[0] in ("", above[0])
        if is_labels(row) and splits_group and (lacks_key or names_keys):
            return True
        # Units, or a header's last line: words with no key, over columns of figures.
        own = [i for i, cell in enumerate(row) if cell and cell != above[i]]
        is_over_figures = all(re.fullmatch(NUMBER, self.rows[n + 1][i]) for i in own)
        words = [row[i] for i in own if not _MISSING.fullmatch(row[i])]
        is_subtitle = self.has_merges and len(words) > 1 and _count_runs(words) == 1
        has_words = bool(words) and not any(map(str.isdigit, words)) and not is_subtitle
        return lacks_key and is_labels(row) and is_over_figures and has_words

    def _is_group_row(self, n: int, end: int) -> bool:
        """Say whether the row above a header groups its columns, and is not a title."""
        row, below = self.rows[n], self.join(range(n + 1, end))
        if not any(row) or not is_labels(row) or (row[0] and _count_runs(row) == 1):
            return False
        is_banner = _count_runs(row) == 1 and all(row[1:])
        if is_banner or (row[0] and below[0] not in ("", row[0])):
            return False
        named = [header for header in below if header]
        completes = any(cell and not header for cell, header in zip(row, below, strict=True))
        is_merged = self.has_merges and _count_runs(row) < sum(map(bool, row))
        return is_merged or completes or len(set(named)) < len(named)


def list_aliases(parts: Sequence[str]) -> list[str]:
    """Return what else a header of several rows may be called: its lower or its upper rows."""
    return [" ".join(side) for n in range(1, len(parts)) for side in (parts[n:], parts[:n])]


def _spread_groups(rows: list[list[str]]) -> None:
    """Repeat a group's name over its columns, as a merged cell saved as CSV leaves them empty."""
    for depth, row in enumerate(rows[:-1]):
        for i in range(1, len(row)):
            same_parent = all(upper[i] == upper[i - 1] for upper in rows[:depth])
            has_parts = all(any(lower[j] for lower in rows[depth + 1 :]) for j in (i - 1, i))
            if not row[i] and same_parent and has_parts:
                row[i] = row[i - 1]


def _count_runs(row: Row) -> int:
    """Count the filled cells, a merged text once."""
    return sum(
        1
        for before, cell in zip(["", *row], row, strict=False)
        if cell and (cell != before or cell[0].isdigit())
    )


def is_labels(row: Row) -> bool:
    return not any(map(_FIGURE.fullmatch, row))


def _is_names(row: Row) -> bool:
    return not any(map(_MISSING.fullmatch, row))


def _is_figures(row: Row, usual: int) -> bool:
    return not is_labels(row) and _count_runs(row) >= usual * 0.75
