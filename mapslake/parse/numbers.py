"""Reads a column of text as numbers, in Italian (1.234,5) or English (1,234.5) format."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mapslake.errors import FileError

MAX_EXACT_INTEGER = 2**53 - 1
# One mistyped 12.34 must not turn thousands of cells such as 1.234 into decimals.
MAX_CELLS_PER_HINT = 100

AMBIGUOUS = r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$"
_SPACES = r"[ \x{a0}\x{202f}\x{2009}'’]"
_BRACKETED = r"^[€ \x{a0}]*\([€ \x{a0}]*(.*\d)[€ \x{a0}]*\)[€ \x{a0}]*$"


def _number_pattern(decimal: str, thousands: str) -> str:
    whole = rf"(\d+|[1-9]\d{{0,2}}([{thousands}]\d{{3}})+)"
    return rf"^[+-]?({whole}([{decimal}]\d*)?|[{decimal}]\d+)([eE][+-]?\d{{1,3}})?$"


_PATTERNS = {",": _number_pattern(",", "."), ".": _number_pattern(".", ",")}


class AmbiguousError(FileError):
    """A column can be read in two ways. The message quotes a value and names the key to set."""

    def __init__(self, row_number: object, text: str, problem: str) -> None:
        super().__init__(f"row {row_number}: {text!r} {problem}")


def read_numbers(
    texts: pd.Series,
    *,
    decimal: str | None = None,
    native: np.ndarray | None = None,
    is_integer: bool = False,
) -> np.ndarray:
    """Return floats, with NaN for each cell that is not a number in the column's format.

    `native` marks the cells that the file stored as numbers. Raises `AmbiguousError`.
    """
    cells = pa.array(texts.array, pa.large_string())
    native = np.zeros(len(cells), bool) if native is None else native
    is_digits = np.asarray(pc.ascii_is_decimal(cells))
    if (numbers := _cast_plain(cells, decimal, native, is_digits)) is not None:
        return numbers
    numbers = _cast(pc.if_else(is_digits, cells, None))
    written = cells.filter(~native)
    rest, native = _tidy(cells.filter(~is_digits)), native[~is_digits]
    fits = {mark: _match(rest, pattern) for mark, pattern in _PATTERNS.items()}
    if decimal is None:
        implied = partial(_imply_from_integers, written) if is_integer else lambda: None
        decimal = _find_decimal(texts[~is_digits], rest, fits, native, implied)
    digits = pc.replace_substring(rest, "." if decimal == "," else ",", "")
    digits = pc.if_else(native, rest, pc.replace_substring(digits, ",", "."))
    is_number = np.where(native, fits["."], fits[decimal])
    numbers[~is_digits] = _cast(pc.if_else(is_number, digits, None))
    return np.where(np.isfinite(numbers), numbers, np.nan)


def _tidy(cells: pa.Array) -> pa.Array:
    """Drop euro and per cent signs and the spaces between thousands, and mend minus signs."""
    if not _match(cells, r"[^\w.,*+-]|\d-$").any():
        return cells
    # Without a euro sign, brackets may mark a footnote or an unreliable estimate.
    is_amount = pc.match_substring(cells, "€")
    cells = pc.if_else(is_amount, pc.replace_substring_regex(cells, _BRACKETED, r"-\1"), cells)
    cells = pc.replace_substring_regex(cells, rf"^€{_SPACES}*|{_SPACES}*[€%]$", "")
    cells = pc.replace_substring_regex(cells, rf"^[−–]|^-{_SPACES}*€{_SPACES}*", "-")
    cells = pc.replace_substring_regex(cells, r"^(.*\d)-$", r"-\1")
    is_spaced = _match(cells, rf"^[+-]?[1-9]\d{{0,2}}({_SPACES}\d{{3}})+([.,]\d+)?$")
    return pc.if_else(is_spaced, pc.replace_substring_regex(cells, _SPACES, ""), cells)


def _cast_plain(
    cells: pa.Array, decimal: str | None, native: np.ndarray, is_digits: np.ndarray
) -> np.ndarray | None:
    """Read the usual column: digits, and one decimal mark that cannot be a thousands mark."""
    mark = "."
    if not is_digits.all():
        # A cast is slow to fail on every cell, so the first cells choose the mark.
        if "," in "".join(cells[:20].to_pylist()):
            if decimal == "." or pc.any(pc.match_substring(cells, ".")).as_py():
                return None
            mark, cells = ",", pc.replace_substring(cells, ",", ".")
        cells = pc.if_else(pc.equal(cells, ""), None, cells)
    try:
        numbers = _cast(cells)
    except pa.ArrowInvalid:
        return None
    if np.isinf(numbers).any():
        return None
    if decimal == mark or (is_digits | native).all():
        return numbers
    written = cells.filter(~is_digits & ~native)
    marked = written.filter(pc.match_substring(written, "."))
    ambiguous = _match(marked, AMBIGUOUS).sum()
    is_settled = decimal is None and (len(marked) - ambiguous) * MAX_CELLS_PER_HINT >= ambiguous
    return numbers if is_settled or not len(marked) else None


def _find_decimal(
    texts: pd.Series,
    cells: pa.Array,
    fits: dict[str, np.ndarray],
    native: np.ndarray,
    imply: Callable[[], str | None],
) -> str:
    comma, point = fits[","] & ~fits["."] & ~native, fits["."] & ~fits[","] & ~native
    fix = 'Set `decimal: ","` (as in 1.234,5) or `decimal: "."` (as in 1,234.5).'
    mark, hints, others = (",", comma, point) if comma.sum() > point.sum() else (".", point, comma)
    if others.any():
        if others.sum() * 2 <= hints.sum():
            return mark  # The few cells in the other format are then refused one by one.
        first, other = int(others.argmax()), texts.iloc[int(hints.argmax())]
        problem = f"and {other!r} are in different number formats. Correct the file. {fix}"
        raise AmbiguousError(texts.index[first], texts.iloc[first], problem)
    ambiguous = fits[","] & fits["."] & ~native
    ambiguous[ambiguous] = _match(cells.filter(ambiguous), "[.,]")
    if hints.sum() * MAX_CELLS_PER_HINT >= ambiguous.sum():
        return mark
    if _match(cells.filter(hints), r"[.,]\d{3}([.,]|$)").any():
        return mark  # Such as 1.234.567 or 0.123, which no slip of the hand explains.
    if implied := imply():
        return implied
    first = int(ambiguous.argmax())
    problem = f"may have a thousands mark or a decimal mark, and no other cell settles it. {fix}"
    raise AmbiguousError(texts.index[first], texts.iloc[first], problem)


def _imply_from_integers(cells: pa.Array) -> str | None:
    """Among whole numbers 1.234 is a thousand, unless the column looks written with decimals."""
    cells = _tidy(cells)
    marked = cells.filter(_match(cells, AMBIGUOUS))
    points = np.asarray(pc.match_substring(marked, "."))
    if points.any() != points.all() or _match(cells, r"^[+-]?\d{4,}$").any():
        return None
    if _match(marked, "000$").all() and not _match(cells, r"^[+-]?[1-9]\d*$").any():
        return None  # 12.000 may be a twelve printed with three decimals.
    return "," if points.all() else "."


def scale_numbers(numbers: np.ndarray, scale: float | np.ndarray) -> np.ndarray:
    """Multiply, and drop the binary noise that would make 1.1 thousand 1100.0000000000002."""
    if np.all(scale == 1):
        return numbers
    scaled = numbers * scale
    with np.errstate(all="ignore"):
        power = 10 ** np.clip(14 - np.floor(np.log10(np.abs(scaled))), 0, 22)
        return np.round(scaled * power) / power


def _match(cells: pa.Array, pattern: str) -> np.ndarray:
    return np.asarray(pc.match_substring_regex(cells, pattern), bool)


def _cast(cells: pa.Array) -> np.ndarray:
    return pc.cast(cells, pa.float64()).to_numpy(zero_copy_only=False).copy()  # Writable.
