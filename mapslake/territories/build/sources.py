"""The tables that go into a build, with their codes and dates in one form."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo

import pandas as pd

from mapslake.errors import FileError
from mapslake.registry.foundation import FIELDS, FoundationSpec, Role

ITALY = ZoneInfo("Europe/Rome")
_DIGITS = {
    "code": 6,
    "other_code": 6,
    "province": 3,
    "uts": 3,
    "other_uts": 3,
    "region": 2,
    "sll": 4,
    "electoral": 10,
}


@dataclass(eq=False)
class Source:
    spec: FoundationSpec
    role: Role
    name: str
    """The file and the place in it, for messages."""
    on_date: date
    table: pd.DataFrame
    """A text column per field, "" for empty, indexed by row number. Maps also have `geometry`."""

    def list_rows(self) -> Iterator[Any]:
        """Yield the rows as named tuples, whose `Index` is the row number."""
        return self.table.astype(object).itertuples()

    def refuse(self, problem: str, row_number: int | None = None) -> "SourceError":
        where = self.name if row_number is None else f"{self.name}, row {row_number}"
        return SourceError(self, f"{self.spec.id}: {where}: {problem}")

    @property
    def next_step(self) -> str:
        return f"Get a sound copy of the file, or add a correction to {self.spec.path}."


class SourceError(FileError):
    """A table cannot go into the build."""

    def __init__(self, source: Source, message: str) -> None:
        super().__init__(message)
        self.source = source


class DisagreementError(SourceError):
    """A table does not have the territories that the events give for its date."""


def tidy_source(source: Source) -> Source:
    """Pad codes, write dates as ISO, apply the spec's corrections and refuse what is left wrong."""
    required, optional = FIELDS[source.role]
    table = source.table.assign(**{f: "" for f in optional if f not in source.table})
    codes = [field for field in table if field in _DIGITS]
    dates = [field for field in table if field.endswith("date")]
    for field in codes:
        # Spreadsheets drop leading zeros, or keep them with a formula: ="028001".
        digits = table[field].str.replace(r'^="(\d+)"$|^(\d+)\.0$', r"\1\2", regex=True)
        table[field] = digits.mask(digits.str.isdigit(), digits.str.zfill(_DIGITS[field]))
    for field in dates:
        table[field] = table[field].map({text: _to_iso(text) for text in table[field].unique()})
    for fix in source.spec.tables[source.role].corrections:
        is_wrong = (table.reindex(columns=list(fix.where)) == list(fix.where.values())).all(axis=1)
        for field in table.columns.intersection(list(fix.set)):
            table[field] = table[field].mask(is_wrong, fix.set[field])
        if not fix.set:
            table = table[~is_wrong]
    # A footnote fills one cell of its row, and with no code.
    filled = table[list(required)].ne("")
    has_code = table[codes].apply(lambda column: column.str.isdigit()).any(axis=1)
    source.table = table = table[has_code | (filled.sum(axis=1) > 1)]
    if table.empty:
        raise source.refuse(f"it has no rows. {source.next_step}")
    for field in (*codes, *dates):
        form = r"\d{4}-\d\d-\d\d" if field in dates else rf"\d{{{_DIGITS[field]}}}"
        is_sound = table[field].str.fullmatch(form if field in required else f"({form})?")
        if not is_sound.all():
            row_number = is_sound.idxmin()
            expected = "a date" if field in dates else f"a code of {_DIGITS[field]} digits"
            problem = f"{table.at[row_number, field]!r} ({field}) is not {expected}."
            raise source.refuse(f"{problem} {source.next_step}", row_number)
    return source


def _to_iso(text: str) -> str:
    """Read a date that starts with its year or with its day; leave anything else as it is."""
    parts = re.split(r"[-/.]", re.split(r"[ T]", text)[0])
    try:
        if text.endswith("Z"):  # Midnight in Italy may be written as the evening before in UTC.
            return datetime.fromisoformat(text).astimezone(ITALY).date().isoformat()
        year, month, day = parts if len(parts[0]) == 4 else parts[::-1]
        return date(int(year), int(month), int(day)).isoformat() if len(year) == 4 else text
    except ValueError:
        return text
