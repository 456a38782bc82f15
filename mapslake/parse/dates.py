"""Reads dates and periods in the spellings that publishers use."""

import re
from datetime import date, datetime, timedelta
from functools import partial

import pandas as pd

from mapslake.distinct import map_distinct
from mapslake.parse.numbers import AmbiguousError
from mapslake.periods import Period

_MONTHS = (
    "gennaio january|febbraio february|marzo march|aprile april|maggio may|giugno june|"
    "luglio july|agosto august|settembre september sett sept|ottobre october|novembre november|"
    "dicembre december"
)
_MONTH_NUMBERS = {
    spelling: number
    for number, names in enumerate(_MONTHS.split("|"), 1)
    for name in names.split()
    for spelling in (name, name[:3])
}
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}
_YEAR = r"(?P<year>(?:1[89]|2[01])\d\d)"
_SHORT_YEAR = r"(?P<year>(?:1[89]|2[01])?\d\d)"
_NAME = rf"(?<![a-z])(?P<month>{'|'.join(_MONTH_NUMBERS)})(?![a-z])\.?"
_DAY = r"(?P<day>\d\d?)(?:°|º|st|nd|rd|th)?"
_GAP = r"[-/._ ]"
# Longest first: in running text, the first form that is found wins.
_FORMS = [
    re.compile(rf"(?<!\d){form}(?!\d)")
    for form in (
        rf"{_YEAR}{_GAP}(?P<month>\d\d?){_GAP}(?P<day>\d\d?)",
        rf"(?P<first>\d\d?){_GAP}(?P<second>\d\d?){_GAP}{_SHORT_YEAR}",
        rf"{_DAY}{_GAP}?{_NAME}{_GAP}?{_SHORT_YEAR}",
        rf"{_NAME} {_DAY},? {_YEAR}",
        rf"{_YEAR}(?P<month>[01]\d)(?P<day>[0-3]\d)",
        rf"{_YEAR}{_GAP}?[qt](?P<quarter>[1-4])",
        rf"(?<![a-z])[qt](?P<quarter>[1-4]){_GAP}?{_YEAR}",
        rf"(?<![a-z])(?P<quarter>[1-4]|i{{1,3}}|iv)[°º]? ?trim(?:estre|\.)? {_YEAR}",
        rf"{_NAME}{_GAP}?{_SHORT_YEAR}",
        rf"{_YEAR}{_GAP}?m(?P<month>\d\d?)",
        rf"{_YEAR}(?P<gap>[-/_]?)(?P<tail>(?:19|20)?\d\d)",
        rf"(?P<month>\d\d?)[-/.]{_YEAR}",
        _YEAR,
    )
]
_AROUND = re.compile(
    r"^(anno( scolastico)?|a\. ?[sa]\.)\s*|[t ]\d\d?[:.]\d\d([:.][\d.]+)? ?(z|[ap]m|[+-][\d:]+)?$"
    r"|(?<=\d{4})[.,]0+$|(?<=^[12])[., ](?=\d{3}$)"
)
SERIAL = re.compile(r"([1-7]\d{4})(?:[.,](\d+))?")
"""A spreadsheet's count of days, and the fraction of a day."""
# From 1982 to 2036, but not such as 40112 or 42024: 04/01/12 and 04/2024 without their zero.
_SURE_SERIAL = re.compile(r"[34](?!0[1-9]|1[0-2]|199\d|20[0-3]\d)")
_DAY_ZERO = date(1899, 12, 30)


def read_periods(
    texts: pd.Series, *, format: str | None = None, length: str | None = None
) -> pd.Series:
    """Return each cell's `Period` label, or "" if it is none. Raises `AmbiguousError`."""
    return _read_column(texts, format, length, "`period: {format: ...}`")


def read_dates(texts: pd.Series, *, format: str | None = None) -> pd.Series:
    """Return each cell's ISO date, or "" if it is none. Raises `AmbiguousError`."""
    return _read_column(texts, format, "day", "`date_format`")


def find_periods(text: str) -> list[str]:
    """Return the periods written in a title or a file's name, as they are spelt there."""
    text, found = text.lower(), []
    for form in _FORMS:
        for match in form.finditer(text):
            if _label(match.groupdict(), True, None) or _label(match.groupdict(), False, None):
                found.append(match[0])
                text = text.replace(match[0], "|")
    return list(dict.fromkeys(found))


def shift_period(label: str, years: int) -> str:
    year = int(label[:4]) + years
    if "/" in label:
        return _school_year(year)
    return f"{year}{label[4:].replace('-02-29', '-02-28')}" if years else label


def _read_column(texts: pd.Series, format: str | None, length: str | None, key: str) -> pd.Series:
    distinct = texts.drop_duplicates()
    if format:
        labels = [_widen(_read_formatted(text, format), length) for text in distinct]
    else:
        labels = _read_unformatted(distinct, length, key)
    if not any(labels):
        labels = [_widen(label, length) for label in _read_serials(distinct.tolist())]
    return map_distinct(texts, dict(zip(distinct, labels, strict=True)).get).astype("str")


def _read_unformatted(distinct: pd.Series, length: str | None, key: str) -> list[str]:
    parts = [_split(text) for text in distinct]
    # A column has one spelling: the reading that makes sense of more of its cells is the one.
    readings = [
        [_widen(label, length) for label in map(partial(_label, usual=usual, length=length), parts)]
        for usual in (True, False)
    ]
    unread = [labels.count("") for labels in readings]
    if unread[0] == unread[1] and readings[0] != readings[1]:
        at = next(i for i, pair in enumerate(zip(*readings, strict=True)) if pair[0] != pair[1])
        fix = (
            f"Set {key} to '%d/%m/%Y' or '%m/%d/%Y', as the file writes it."
            if "first" in parts[at]
            else "Set `period: {length: ...}` to month or school_year."
        )
        either = " or ".join(labels[at] or "a mistake" for labels in readings)
        raise AmbiguousError(distinct.index[at], distinct.iloc[at], f"may be {either}. {fix}")
    return readings[unread[1] < unread[0]]


def _read_serials(texts: list[str]) -> list[str]:
    """Read a spreadsheet's day numbers, if the column has no other kind and one is beyond doubt."""
    days = {text: SERIAL.fullmatch(text) for text in texts if re.search(r"\d", text)}
    if not all(days.values()) or not any(map(_SURE_SERIAL.match, days)):
        return [""] * len(texts)
    return [str(_DAY_ZERO + timedelta(int(text[:5]))) if text in days else "" for text in texts]


def _split(text: str) -> dict[str, str]:
    text = _AROUND.sub("", " ".join(text.lower().split()))
    return next((match.groupdict() for form in _FORMS if (match := form.fullmatch(text))), {})


def _label(parts: dict[str, str], usual: bool, length: str | None) -> str:
    """`usual` reads 01/02/2024 day first and 2011-12 as a month; otherwise the other way."""
    if not parts:
        return ""
    year = int(parts["year"])
    if year < 100:
        year = datetime.strptime(parts["year"], "%y").year
    month, day = parts.get("month"), parts.get("day")
    if "quarter" in parts:
        return f"{year}-Q{_ROMAN.get(parts['quarter'], parts['quarter'])}"
    if "first" in parts:
        day, month = (parts["first"], parts["second"])[:: 1 if usual else -1]
    if tail := parts.get("tail"):
        is_next_year = int(tail) in (year + 1, (year + 1) % 100)
        if is_next_year and (parts["gap"] == "/" or len(tail) == 4):
            return _school_year(year)
        if length == "school_year" or not (usual or length == "month"):
            return _school_year(year) if is_next_year else ""
        month = tail
    if month is None:
        return str(year)
    try:
        first = date(year, _MONTH_NUMBERS.get(month) or int(month), int(day or 1))
    except ValueError:
        return ""
    return first.isoformat()[: 10 if day else 7]


def _read_formatted(text: str, format: str) -> str:
    """The order of the parts is what a format settles: any separator and time of day will do."""
    text, format = (re.sub(_GAP, "-", part) for part in (_AROUND.sub("", text.lower()), format))
    try:
        day = datetime.strptime(text, re.split(r"[-T]?%H", format)[0]).date()
    except (ValueError, re.error):
        return ""
    return day.isoformat()[: 10 if "%d" in format else 7 if re.search("%[mbB]", format) else 4]


def _widen(label: str, length: str | None) -> str:
    """Return the period of that length which holds this one, or "" if there is none."""
    if not label or length is None or (length == "day" and len(label) == 10):
        return label
    period = Period.from_label(label)
    start = period.start
    if length == "school_year" and period.is_calendar_year:
        return _school_year(start.year)
    if length == "year" and "/" in label:
        return str(start.year)
    wider = {
        "year": str(start.year),
        "school_year": _school_year(start.year - (start.month < 9)),
        "quarter": f"{start.year}-Q{(start.month + 2) // 3}",
        "month": start.isoformat()[:7],
        "day": start.isoformat(),
    }[length]
    return wider if period.end <= Period.from_label(wider).end else ""


def _school_year(year: int) -> str:
    return f"{year}/{(year + 1) % 100:02}"
