"""Finds what dates a table's figures: a column, its headers, its title or its file's name."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

import pandas as pd

from mapslake.draft.text import Content, Noted
from mapslake.parse.dates import find_periods, read_periods
from mapslake.parse.infer.headers import mentions
from mapslake.parse.infer.periods import list_period_columns
from mapslake.parse.numbers import AmbiguousError
from mapslake.parse.readers import Table
from mapslake.periods import Period

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_SIX_DIGITS = r"(?<!\d)(\d{6})(?!\d)"


@dataclass
class Dating:
    period: Any
    """The spec's `period`, or None if the file's year is enough."""
    latest: str
    """The label of the latest period."""
    year: str | None = None
    """The year in the file's name, where it is that of the figures."""
    column: str | None = None
    templates: dict[str, str] = field(default_factory=dict)
    """For each column that is one year of a variable, its header with `{year}`."""


def find_dating(table: Table, file_name: str, measures: list[str]) -> Dating:
    """`measures` are the columns that are neither keys nor identifiers."""
    in_name, in_title = _read_only_period(file_name), _read_only_period(table.preamble)
    if columns := list_period_columns(table):
        return _date_by_column(table.cells[columns[0]], in_name)
    if templates := _find_templates(measures):
        latest = max(year for column in templates for year in _YEAR.findall(column))
        period: Content = {"any_year": True}
        if len(templates) < len(measures):
            period["value"] = Noted(int(latest), "Of the columns that have no {year}. Is it right?")
        return Dating(period, latest, templates=templates)
    if in_title and not (in_name and in_title.startswith(in_name)):
        return Dating(Noted({"found_in": "title"}, f"The title says {in_title}."), in_title)
    if in_name and len(in_name) == 4:
        return Dating(None, in_name, year=in_name)
    keys, label = ({}, in_name) if in_name else _read_short_date(file_name)
    if label:
        note = f"The name says {label}. If the figures describe another time, state it here."
        return Dating(Noted({"found_in": "file_name", **keys}, note), label)
    note = "Nothing dates the figures. Until you state their period, or give --year, they take "
    note += "the day on which they are loaded."
    return Dating(Noted(date.today().year, note, is_off=True), date.today().isoformat())


def _date_by_column(texts: pd.Series, in_name: str | None) -> Dating:
    keys: dict[str, Any] = {"column": texts.name}
    try:
        labels = set(read_periods(texts)) - {""}
    except AmbiguousError as error:
        return Dating(Noted(keys, f"Decide: {error}"), str(date.today().year), None, texts.name)
    if len(labels) > 1 and all(label.endswith(("-01-01", "-12-31")) for label in labels):
        years = {label[:4] for label in labels}
        if len(years) == len(labels):
            keys["length"], labels = "year", years
    if len({label[:4] for label in labels}) > 1:
        keys["any_year"] = True
    year = in_name if labels == {in_name} and len(max(labels)) == 4 else None
    return Dating(keys, max(labels), year, texts.name)


def _read_only_period(text: str) -> str | None:
    found = find_periods(text)
    with suppress(AmbiguousError):
        if len(found) == 1 and (label := read_periods(pd.Series(found)).iloc[0]):
            return str(label) if 1861 <= Period.from_label(label).year <= _last_year() else None
    return None


def _last_year() -> int:
    return date.today().year + 1


def _read_short_date(name: str) -> tuple[dict[str, str], str | None]:
    """Read 250331, if only one of its two orders gives a day of this century that has passed."""
    readings: list[tuple[dict[str, str], str | None]] = []
    for digits in re.findall(_SIX_DIGITS, name):
        for order in ("%y%m%d", "%d%m%y"):
            with suppress(ValueError):
                if (
                    date(2010, 1, 1)
                    <= (day := datetime.strptime(digits, order).date())
                    <= date.today()
                ):
                    readings.append(({"pattern": _SIX_DIGITS, "format": order}, day.isoformat()))
    return readings[0] if len(readings) == 1 else ({}, None)


def _find_templates(columns: list[str]) -> dict[str, str]:
    """Years run across the columns if two headers differ in nothing else."""
    templates = {}
    for column in columns:
        years = [int(year) for year in _YEAR.findall(column)]
        if (
            not years
            or max(years) > _last_year()
            or mentions(column, r"(da|a|oltre|fino) \d{4} euro")
        ):
            continue
        if len(years) == 1:
            templates[column] = _YEAR.sub("{year}", column)
        elif years == [years[0], years[0] + 1]:
            templates[column] = _YEAR.sub("{year}", _YEAR.sub("{year-1}", column, count=1))
    return templates if any(n > 1 for n in Counter(templates.values()).values()) else {}
