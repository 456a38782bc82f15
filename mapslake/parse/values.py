"""Reads a column of text as a variable's values, each with its status."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mapslake.distinct import map_distinct
from mapslake.parse.dates import read_dates
from mapslake.parse.numbers import MAX_EXACT_INTEGER, read_numbers, scale_numbers
from mapslake.registry.variables import VariableSpec
from mapslake.statuses import Status

# These leave out "NA" and "None", which in a text column are Napoli and a comune.
_MARKS = r"[.…*]+|[-–—:]+|\(\*+\)|n\. ?[adcp]\.?|n/[ad]|(dato )?non (disponibile|rilevato)"
_NUMBER_MARKS = rf"{_MARKS}|n[dcp]\.?|x|\(?c\)?|<=? ?\d+|omissis|oscurato|riservato"
_BLANKS = r"|null|nan|na|none|#n/[ad]|9999-12-31|31/12/9999"
_BOOLEANS = {
    **dict.fromkeys(["1", "1.0", "true", "vero", "t", "v", "yes", "y", "x"], 1.0),
    **dict.fromkeys(["s", "si", "sì", "sí", "si'"], 1.0),
    **dict.fromkeys(["0", "0.0", "false", "falso", "f", "no", "n"], 0.0),
}
# Some programs write the largest float for no data. Sums and squares of such figures overflow.
_MAX_FLOAT = 1e100
_EXPECTED = {
    "integer": "a whole number",
    "float": "a number",
    "boolean": "true or false",
    "date": "a date",
}


@dataclass
class Typed:
    values: np.ndarray
    """float64 with NaN, or for strings and dates objects with None."""
    statuses: np.ndarray
    """int8: observed, suppressed, or incomplete for a blank or a bad cell."""
    problems: dict[int, str]
    """By position, what is wrong with each bad cell."""


def read_values(
    texts: pd.Series,
    variable: VariableSpec,
    native: np.ndarray | None = None,
    multiplier: float | np.ndarray = 1,
) -> Typed:
    """Type a column. `native` marks the cells stored as numbers. Raises `AmbiguousError`."""
    texts = replace_values(texts, variable.values)
    is_marked = is_among(texts, variable.suppressed)
    readable = texts.mask(is_marked, "") if is_marked.any() else texts
    if variable.is_number:
        is_integer = variable.type == "integer" and bool(np.all(variable.scale * multiplier <= 1))
        values = read_numbers(
            readable, decimal=variable.decimal, native=native, is_integer=is_integer
        )
        values = scale_numbers(values, variable.scale * multiplier)
    elif variable.type == "boolean":
        values = read_booleans(readable)
    else:
        if variable.type == "date":
            readable = read_dates(readable, format=variable.date_format)
        elif variable.digits:
            readable = readable.mask(
                _matches(readable, r"\d+"), readable.str.zfill(variable.digits)
            )
        values = readable.str.normalize("NFC").to_numpy(object, copy=True)
        values[(readable == "").to_numpy() | _matches(readable, _MARKS)] = None
    typed = Typed(values, np.zeros(len(texts), np.int8), {})
    _explain_missing(typed, texts, is_marked, variable)
    numbers = typed.values
    if variable.type == "integer":
        _refuse(typed, texts, np.abs(numbers - np.round(numbers)) > 0, "is not a whole number")
        is_inexact = np.abs(numbers) > MAX_EXACT_INTEGER
        _refuse(typed, texts, is_inexact, "is too large to be stored exactly")
    elif variable.type == "float":
        _refuse(typed, texts, np.abs(numbers) > _MAX_FLOAT, "is too large to be a figure")
    return typed


def read_booleans(texts: pd.Series) -> np.ndarray:
    """Return 1.0 or 0.0, with NaN for each cell that is neither."""
    return map_distinct(texts.str.lower(), _BOOLEANS.get).to_numpy(float, copy=True)


def replace_values(texts: pd.Series, replacements: Mapping[str, str | None]) -> pd.Series:
    if not replacements:
        return texts
    by_form = {normalise(old): new or "" for old, new in replacements.items()}
    return map_distinct(texts, lambda text: by_form.get(normalise(text), text)).astype("str")


def is_among(texts: pd.Series, choices: tuple[str, ...]) -> np.ndarray:
    if not choices:
        return np.zeros(len(texts), bool)
    forms = [normalise(choice) + end for choice in choices for end in ("", ".0", ",0")]
    if any(" " in form for form in forms):
        texts = texts.str.replace("[\\s\xa0]+", " ", regex=True)
    forms += [unicodedata.normalize("NFD", form) for form in forms]
    return texts.str.lower().isin(forms).to_numpy(bool, copy=True)


def normalise(text: str) -> str:
    """Drop what a spreadsheet may change in a code: case, spacing, and the end of 8.0."""
    text = " ".join(unicodedata.normalize("NFC", text).lower().split())
    return text[:-2] if text.endswith((".0", ",0")) else text


def _explain_missing(
    typed: Typed, texts: pd.Series, is_marked: np.ndarray, variable: VariableSpec
) -> None:
    """Tell apart the cells with no value: blank, withheld or bad."""
    missing = np.flatnonzero(pd.isna(typed.values))
    if not len(missing):
        return
    cells = texts.iloc[missing]
    is_empty = (cells == "").to_numpy()
    is_blank, is_withheld = is_empty, is_marked[missing]
    if not is_empty.all():
        is_blank = _matches(cells, _BLANKS) & ~is_withheld
        is_withheld = is_withheld | _matches(cells, _NUMBER_MARKS)
    typed.statuses[missing] = np.where(is_withheld, Status.suppressed, Status.incomplete)
    if variable.blank == "suppressed":
        typed.statuses[missing[is_blank]] = Status.suppressed
    elif variable.blank == "zero" and not variable.is_text:
        typed.values[missing[is_blank]], typed.statuses[missing[is_blank]] = 0, Status.observed
    bad = missing[~is_blank & ~is_withheld]
    for position, text in zip(bad.tolist(), texts.iloc[bad].tolist(), strict=True):
        typed.problems[position] = f"{text[:80]!r} is not {_EXPECTED[variable.type]}"


def _refuse(typed: Typed, texts: pd.Series, is_bad: np.ndarray, fault: str) -> None:
    if is_bad.any():
        for position, text in zip(np.flatnonzero(is_bad), texts[is_bad], strict=True):
            typed.problems[int(position)] = f"{text[:80]!r} {fault}"
        typed.values[is_bad], typed.statuses[is_bad] = np.nan, Status.incomplete


def _matches(texts: pd.Series, pattern: str) -> np.ndarray:
    return texts.str.fullmatch(f"(?:{pattern})", case=False).to_numpy(bool)
