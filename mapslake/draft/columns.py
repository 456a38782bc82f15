"""Works out how a column's cells are read: their type, number format and marks."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from mapslake.draft.places import Places
from mapslake.draft.text import Content
from mapslake.parse.infer.headers import mentions
from mapslake.parse.infer.rules import is_count
from mapslake.parse.numbers import AMBIGUOUS, MAX_EXACT_INTEGER, AmbiguousError
from mapslake.parse.readers import Table
from mapslake.parse.values import Typed, read_values
from mapslake.registry.variables import VariableSpec

_MAX_CLASSES = 30
_SENTINELS = (-1, -9, -99, -999, -9999)
_SHOWS_MARK = {
    ",": r"-?([\d.]*,(\d\d?|\d{4,})|0,\d+|[\d.]+\.\d{3},\d+|\d{1,3}(\.\d{3}){2,})",
    ".": r"-?([\d,]*\.(\d\d?|\d{4,})|0\.\d+|[\d,]+,\d{3}\.\d+|\d{1,3}(,\d{3}){2,})",
}


@dataclass
class Column:
    header: str
    keys: Content
    """Its `type`, and the other keys that it needs to be read."""
    values: pd.Series | None = None
    """Its numbers by row, if it holds numbers that can be read."""
    notes: list[str] = field(default_factory=list)


def read_columns(table: Table, headers: list[str], places: Places) -> list[Column]:
    """Type the columns that have a value for some territory."""
    rows = places.counted_rows
    rows = rows if places.total_row is None else rows.union([places.total_row])
    reader = _Reader(table, rows, places, headers)
    return [column for header in headers if (column := reader.read(header))]


@dataclass
class _Reader:
    table: Table
    rows: pd.Index
    places: Places
    headers: list[str]

    def read(self, header: str) -> Column | None:
        texts = self.table.cells[header][self.places.ids.index]
        if all(pd.isna(_read(some, "string").values).all() for some in (texts[:20], texts)):
            return None
        try:
            typed = self._read_numbers(header)
        except AmbiguousError as error:
            return self._settle(header, error)
        bad = self.table.cells[header][self.rows].iloc[list(typed.problems)]
        bad = bad[bad.index.isin(texts.index)]
        good = pd.Series(typed.values, self.rows)[texts.index].dropna()
        if bad.empty:
            return self._describe(header, {}, [], typed) if len(good) else None
        # Classes such as 1, 2, 2A are text. Among figures, a word is a mark or a mistake.
        is_varied = good.nunique() > min(_MAX_CLASSES, len(good) / 2)
        counts = bad.value_counts()
        marks = counts.index[(counts > 2) & counts.index.str.fullmatch(r"\D*|0\*+")].tolist()
        if is_varied and 0 < len(marks) <= 3 and len(good) > len(bad):
            note = f"{', '.join(map(repr, marks))} is taken as no figure"
            return self._describe(header, {"suppressed": marks}, [note])
        if is_varied and len(good) >= 2 * len(bad) and (len(counts) <= 10 or is_count(header)):
            return self._describe(header, {}, [], typed)
        notes = [f"text, since {bad.iloc[0][:30]!r} is no number"] * (len(good) > len(bad))
        return Column(header, {"type": _find_text_type(texts)}, notes=notes)

    def _read_numbers(self, header: str, **keys: object) -> Typed:
        texts, native = self.table.cells[header][self.rows], self.table.is_native(header)[self.rows]
        return read_values(texts, VariableSpec.model_validate(keys), native.to_numpy())

    def _describe(
        self, header: str, keys: Content, notes: list[str], typed: Typed | None = None
    ) -> Column:
        values = pd.Series((typed or self._read_numbers(header, **keys)).values, self.rows)
        negatives = values[values < 0].unique()
        may_be_negative = mentions(header, r"saldo|variazione|var|differenza|netto|incremento")
        is_lone = len(negatives) == 1 and values.nunique() > _MAX_CLASSES and not may_be_negative
        if is_lone and negatives[0] in _SENTINELS:
            keys = keys | {"suppressed": [*keys.get("suppressed", ()), int(negatives[0])]}
            notes = [*notes, f"{negatives[0]:.0f}, its only negative value, is taken as no figure"]
            values = values.mask(values < 0)
        known = values.dropna()
        is_whole = ((known == known.round()) & (known.abs() <= MAX_EXACT_INTEGER)).all()
        return Column(header, {"type": "integer" if is_whole else "float"} | keys, values, notes)

    def _settle(self, header: str, error: AmbiguousError) -> Column:
        """Look beyond the engine's own evidence for what 1.234 means, or leave it to the user."""
        texts = self.table.cells[header][self.rows]
        signs = set(texts[texts.str.match(AMBIGUOUS)].str[-4])
        if len(signs) == 1 and not self._list_shown_marks([header])[1:]:
            sign = signs.pop()
            as_thousands = "," if sign == "." else "."
            evidence = {
                "only so do the rows add up to the total": self._list_adding_marks(header),
                "a count has no decimals": [as_thousands] * is_count(header),
                "as in the other columns": self._marks_of_file,
                # Three fixed decimals would also pad 987, and free ones would drop the zero.
                "1.230 beside 987 marks thousands": [as_thousands]
                * bool(
                    texts.str.fullmatch(r"[1-9]\d{0,2}[.,]\d\d0").any()
                    and texts.str.fullmatch(r"[1-9]\d{0,2}").any()
                    and not texts.str.fullmatch(r"\d{4,}").any()
                ),
            }
            for reason, marks in evidence.items():
                if len(marks) == 1:
                    return self._describe(header, {"decimal": marks[0]}, [f"decimal: {reason}"])
        return Column(header, {"type": "float"}, notes=[f"Decide: {error}"])

    def _list_adding_marks(self, header: str) -> list[str]:
        if (row := self.places.total_row) is None:
            return []
        readings = {
            mark: pd.Series(self._read_numbers(header, decimal=mark).values, self.rows)
            for mark in _SHOWS_MARK
        }
        return [m for m, v in readings.items() if np.isclose(v.drop(row).sum(), v[row], 1e-9, 0)]

    @cached_property
    def _marks_of_file(self) -> list[str]:
        return self._list_shown_marks(self.headers)

    def _list_shown_marks(self, headers: list[str]) -> list[str]:
        """Return the decimal marks that cells of these columns leave no doubt about."""
        written = [self.table.cells[h][~self.table.is_native(h)] for h in headers]
        return [
            mark
            for mark, pattern in _SHOWS_MARK.items()
            if any(texts.str.fullmatch(pattern).any() for texts in written)
        ]


def _find_text_type(texts: pd.Series) -> str:
    distinct = texts.drop_duplicates()
    # A lone F or V may as well be a class.
    if distinct.str.len().max() > 1 and not _read(distinct, "boolean").problems:
        return "boolean"
    with suppress(AmbiguousError):
        if not any(_read(some, "date").problems for some in (distinct[:20], distinct)):
            return "date"
    return "string"


def _read(texts: pd.Series, value_type: str) -> Typed:
    return read_values(texts, VariableSpec.model_validate({"type": value_type}))
