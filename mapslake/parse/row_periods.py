"""Finds the period of each row of a table."""

import re

import pandas as pd

from mapslake.distinct import map_distinct
from mapslake.parse.dates import find_periods, read_periods, shift_period
from mapslake.parse.numbers import AmbiguousError
from mapslake.parse.source import SourceTable
from mapslake.periods import Period
from mapslake.registry.shaping import PeriodSpec


def label_rows(source: SourceTable, spec: PeriodSpec, texts: pd.Series, place: str) -> pd.Series:
    """Return the label of each text's period, or "" if it is none. `place` is for messages."""
    if spec.pattern:
        pattern = re.compile(spec.pattern, re.IGNORECASE)
        texts = map_distinct(texts, lambda text: _extract(pattern, text))
    try:
        labels = read_periods(texts, format=spec.format, length=spec.length)
    except AmbiguousError as error:
        raise source.error(f"{place}, {error}") from None
    if not (found := labels[labels != ""].drop_duplicates()).size:
        raise source.error(
            f"{place} has no period that can be read, such as {texts.iloc[0]!r}. "
            "Set `period: {format: ...}` or `period: {pattern: ...}`."
        )
    for row_number, label in found.items():
        # A shift may carry the period to the batch's year, or away from a year in the file's name.
        periods = [Period.from_label(shift_period(label, years)) for years in (0, spec.shift)]
        years = {day.year for period in periods for day in (period.start, period.last_day)}
        if source.year not in (None, *years) and not spec.any_year:
            row = f", row {row_number}," if row_number else ""
            raise source.error(
                f"{place}{row} gives the period {label}, but the file was taken as the edition of "
                f"{source.year}. Check the file and its year. If one edition does hold other "
                "years, set `period: {any_year: true}`."
            )
    return map_distinct(labels, lambda label: label and shift_period(label, spec.shift))


def label_text(source: SourceTable, spec: PeriodSpec, text: str, place: str) -> str:
    return label_rows(source, spec, pd.Series([text]), place).iloc[0]


def label_file(source: SourceTable, spec: PeriodSpec, has_years: bool) -> str:
    """Return the one period of a table that has no column of them."""
    if spec.found_in:
        text = source.table.preamble if spec.found_in == "title" else source.file_name
        place = f"the {spec.found_in.replace('_', ' ')} {text[:200]!r}"
        found = [text] if spec.pattern else find_periods(text)
        if len(found) != 1:
            raise source.error(
                f"{place} has {len(found) or 'no'} periods. "
                "Set `period: {pattern: ...}` to find the right one, or state the period."
            )
        return label_text(source, spec, found[0], place)
    if spec.value is None and source.year is None and has_years:
        raise source.error("nothing says which year this file describes. Give it with --year.")
    text = spec.value or str(source.year or source.download_date)
    is_month = len(text) == len("2011-12") and "-" in text and "Q" not in text
    length = spec.length or ("month" if is_month else None)
    stated = spec.model_copy(update={"pattern": None, "format": None, "length": length})
    return label_text(source, stated, text, "the spec's `period`")


def _extract(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.search(text)
    return (match[min(pattern.groups, 1)] or "") if match else text
