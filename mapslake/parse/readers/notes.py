"""Rows below the header that are not data: notes, and the header again."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from mapslake.parse.readers.header import NUMBER
from mapslake.parse.readers.names import fold

# Fonte and Fonte Nuova are comuni, so the word alone makes no note.
_LABEL = r"(?i)(?:font[ei]|sources?|not[ae]s?|legenda|avvertenz[ae])\s*:|n\.b\.|©"
_MARK = r"(?i)(?:\([a-z\d]{1,2}\)|\[[a-z\d]{1,2}\]|\(?\*+\)?|#)"
_RULE = r"[-=_`~ ]*"
_PROSE = r"(?:\S+\s+){9}"
_UNCUT_ROW = r"[^:]*(?:[ ;|\t]-?(?:\d[\d.,]*)?\d%?){2}"
# A code or a figure, or a whole row that was not cut into cells.
_DATA = rf"[A-Z]?{NUMBER}|[A-Z]?\d{{3,}}[,;|\t].*|\d{{5,}} .*|{_UNCUT_ROW}"


def find_notes(
    body: pd.DataFrame, filled: np.ndarray, banners: Collection[int], is_wide: bool
) -> set[int]:
    """Return the rows that are text about the table. `banners` are rows merged across it."""
    counts = filled.sum(axis=1)
    first = _read_first_cells(body, filled)
    # Below the table and a gap: "Estratto il:;01/02/2024", or a sentence cut at its commas.
    is_apart = _mark_last_block(counts) & (counts <= max(2, counts.max(initial=0) / 2))
    # Patterns are slow, so they see each text once, and no row of a table that starts with a digit.
    may_be_note = (counts == 1) | is_apart | ~first.str[:1].str.isdigit().to_numpy(dtype=bool)
    codes, texts = pd.factorize(first[may_be_note])

    def starts_with(pattern: str) -> np.ndarray:
        matches = np.zeros(len(body), dtype=bool)
        matches[may_be_note] = np.asarray(texts.str.match(pattern), dtype=bool)[codes]
        return matches

    is_labelled = starts_with(_LABEL)
    # Only at the left, and before text: elsewhere a star is a suppressed figure.
    has_mark = starts_with(rf"{_MARK}\s") | (starts_with(rf"{_MARK}$") & (counts == 2))
    is_marked = is_labelled | (filled[:, 0] & (has_mark | (starts_with(_MARK) & (counts == 1))))
    rows = np.arange(len(body))
    last_full = rows[(counts > is_wide) & ~is_marked].max(initial=-1)
    is_below = (rows > last_full) & (last_full >= 0)
    is_foot = np.logical_or.accumulate(is_below & ((counts == 0) | is_marked))

    is_lone_text = is_wide & (counts == 1) & ~starts_with(rf"(?:{_DATA})$")
    reads_as_note = starts_with(_PROSE) | body.index.isin(banners) | is_foot
    is_note = is_lone_text & (reads_as_note | (is_below & starts_with(r".*\w: ")))
    is_note |= (is_labelled & is_below) | (is_apart & starts_with(".*:$"))
    is_wordy = is_marked | (is_apart & starts_with(r"(?:\S+\s+){6}"))
    is_note[is_wordy] |= ~_match_cells(body, is_wordy, NUMBER).any(axis=0)
    is_rule = (counts > 0) & starts_with(rf"{_RULE}$")
    is_note[is_rule] |= _match_cells(body, is_rule, _RULE).all(axis=0)
    return set(body.index[is_note])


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


def _match_cells(body: pd.DataFrame, is_chosen: np.ndarray, pattern: str) -> np.ndarray:
    """Say which cells of the chosen rows match, column by column."""
    if not is_chosen.any():
        return np.empty((0, 0), dtype=bool)
    return np.array([body[n][is_chosen].str.fullmatch(pattern) for n in body], dtype=bool)


def _read_first_cells(body: pd.DataFrame, filled: np.ndarray) -> pd.Series:
    first, columns = body[0], filled.argmax(axis=1)
    for column in np.unique(columns[columns > 0]):
        first = first.mask(columns == column, body[column])
    return first


def _mark_last_block(counts: np.ndarray, longest: int = 30) -> np.ndarray:
    """Mark the rows after the last gap, if they are few."""
    used = np.flatnonzero(counts)
    start = used[1:][np.diff(used) > 1].max(initial=0)
    is_after = (np.arange(len(counts)) >= start) & (counts > 0)
    return is_after & (start > 0) & (is_after.sum() <= longest)
