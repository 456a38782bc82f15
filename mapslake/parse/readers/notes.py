"""Rows below the header that are not data: notes, and the header again."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from mapslake.parse.readers.header import NUMBER
from mapslake.parse.readers.names import fold

# Fonte and Fonte Nuova are comuni, so the word alone makes no note.
_LABEL = r"(?i)(?:font[ei]|sources?|not[ae]s?|legenda|avvertenz[ae])\s*:|n\.b\.|©"
_MARK = r"(?i)(?:\([a-z\d]{1,2}\)|\[[a-z\d]{1,2}\]|\(?\*+\)?|#)(?:\s|$|[a-z])"
_UNCUT_ROW = r"[^:]*(?:[ ;|\t]-?(?:\d[\d.,]*)?\d%?){2}"
_RULE = r"[-=_`~ ]+"
_PROSE = r"(?:\S+\s+){9}"
# A code or a figure, or a whole row that was not cut into cells.
_DATA = rf"[A-Z]?{NUMBER}|[A-Z]?\d{{3,}}[,;|\t].*|\d{{5,}} .*|{_UNCUT_ROW}"


def find_notes(
    body: pd.DataFrame, filled: np.ndarray, banners: Collection[int], is_wide: bool
) -> set[int]:
    """Return the rows that are text about the table. `banners` are rows merged across it."""
    counts = filled.sum(axis=1)
    first = _read_first_cells(body, filled)
    is_labelled = first.str.match(_LABEL).to_numpy(dtype=bool)
    # Only at the left: elsewhere a star is a suppressed figure.
    is_marked = is_labelled | (first.str.match(_MARK).to_numpy(dtype=bool) & filled[:, 0])
    rows = np.arange(len(body))
    last_full = max(rows[(counts > is_wide) & ~is_marked], default=-1)
    is_below = (rows > last_full) & (last_full >= 0)
    is_foot = np.logical_or.accumulate(is_below & ((counts == 0) | is_marked))

    is_text = (counts == 1) & ~first.str.fullmatch(_DATA).to_numpy(dtype=bool)
    reads_as_note = first.str.match(_PROSE) | body.index.isin(banners)
    reads_as_note |= is_foot | (is_below & first.str.contains(r"\w: "))
    notes = set(body.index[is_text & is_wide & reads_as_note])
    for n in rows[is_marked]:
        if (is_labelled[n] and is_below[n]) or not _has_figure(body.iloc[n]):
            notes.add(body.index[n])
    for n in rows[(counts > 0) & first.str.fullmatch(_RULE).to_numpy(dtype=bool)]:
        if re.fullmatch(_RULE, "".join(body.iloc[n].tolist())):
            notes.add(body.index[n])
    # Below the table and a gap, "Estratto il; 01/02/2024" or a sentence cut at its commas.
    for n in _list_last_block(counts):
        is_label = first.iloc[n].endswith(":")
        is_sentence = len(first.iloc[n].split()) > 6 and not _has_figure(body.iloc[n])
        if (is_label or is_sentence) and counts[n] <= max(2, counts.max() / 2):
            notes.add(body.index[n])
    return notes


def find_repeats(body: pd.DataFrame, header_rows: list[list[str]]) -> set[int]:
    repeats = set()
    for row in filter(any, header_rows):
        column = next(i for i, cell in enumerate(row) if cell)
        is_alike = body[column].str.lstrip("\ufeff").str.lower() == row[column].lower()
        if is_alike.any():
            folded, alike = list(map(fold, row)), body[is_alike]
            others = zip(alike.index, alike.to_numpy().tolist(), strict=True)
            repeats |= {n for n, other in others if list(map(fold, other)) == folded}
    return repeats


def _has_figure(row: pd.Series) -> bool:
    return bool(row.str.fullmatch(NUMBER).any())


def _read_first_cells(body: pd.DataFrame, filled: np.ndarray) -> pd.Series:
    first, columns = body[0], filled.argmax(axis=1)
    for column in np.unique(columns[columns > 0]):
        first = first.mask(columns == column, body[column])
    return first


def _list_last_block(counts: np.ndarray, longest: int = 30) -> list[int]:
    """Return the rows after the last gap, if they are few."""
    used = np.flatnonzero(counts)
    starts = used[1:][np.diff(used) > 1]
    block = used[used >= starts[-1]].tolist() if len(starts) else []
    return block if len(block) <= longest else []
