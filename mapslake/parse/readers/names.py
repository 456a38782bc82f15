"""Matching the headers that a spec names with those that a file has."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

Wanted = Sequence[Sequence[str]]
"""The columns sought, each as its alternative headers."""

# Signs that tell columns apart ("Stranieri" and "Stranieri %", "<65" and "65+") are kept.
_PUNCTUATION = re.compile(r"[^\w%<>=+€≤≥‰#*]|_")
_NOTE_MARK = re.compile(r"\((?:[a-z\d]|\*+)\)|\*+$")
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[\W_]+(?=\d)")
_THOUSANDS = re.compile(r"(?<=\d)[.,](?=\d{3}\b)")


@lru_cache(maxsize=20_000)
def fold(header: str) -> str:
    """Reduce a header to what stays the same across case, accents, spacing and punctuation."""
    text = unicodedata.normalize("NFKD", header).casefold()
    # "1-4" is not "14", but "10.000" is "10000".
    return _PUNCTUATION.sub("", _BETWEEN_DIGITS.sub("#", _THOUSANDS.sub("", text)))


def count_found(headers: Iterable[str], wanted: Wanted) -> int:
    folded = {fold(header) for header in headers if header}
    return sum(any(fold(name) in folded for name in names) for names in wanted)


def name_columns(headers: Sequence[str]) -> list[str]:
    """Give every column a name of its own: `column 3` if it has none, `Totale [2]` if shared."""
    tidy = [" ".join(header.split()) or f"column {n}" for n, header in enumerate(headers, 1)]
    totals, seen = Counter(tidy), Counter[str]()
    names = []
    for header in tidy:
        seen[header] += 1
        names.append(f"{header} [{seen[header]}]" if totals[header] > 1 else header)
    return names


def shorten(name: str) -> list[str]:
    """Return a column's name without the number that `name_columns` added, or a note's mark."""
    plain = re.sub(r" \[\d{1,3}\]$", "", name)
    return [plain, _NOTE_MARK.sub("", plain)]
