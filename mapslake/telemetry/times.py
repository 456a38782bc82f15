"""Timestamps as loggers write them, to instants in UTC."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from mapslake.parse.dates import SERIAL, read_dates
from mapslake.telemetry.series import HOUR_US

NEVER = np.iinfo(np.int64).min
"""Stands for a time that cannot be read or does not exist."""

_TIMESTAMP = (
    r"(?i)^(?P<date>.*?)(?:(?:t|,? +)(?P<hour>[01]?\d|2[0-4])[:.](?P<minute>[0-5]\d)"
    r"(?:[:.](?P<second>[0-5]\d(?:[.,]\d+)?))? ?(?P<half>[ap]m)? ?"
    r"(?P<zone>z|utc|gmt|ces?t|[+-][01]\d(?::?[0-5]\d)?)?)?$"
)
_NAMED_OFFSETS = {"": "0", "z": "0", "utc": "0", "gmt": "0", "cet": "+01", "cest": "+02"}


class Calendar:
    """The dates of one file. They are read together, since any of them may settle their order."""

    def __init__(self) -> None:
        self.codes: dict[str, int] = {}
        self.first_rows: list[int] = []

    def split(self, texts: pd.Series) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return each cell's date as a code, the microseconds since its midnight, and whether
        they count from midnight in UTC."""
        cells, distinct = pd.factorize(texts)
        lines = pc.replace_substring_regex(pa.array(distinct, pa.large_string()), r"\s", " ")
        date, hour, minute, second, half, zone = pc.extract_regex(lines, _TIMESTAMP).flatten()
        hours, halves = _to_numbers(hour), pc.utf8_lower(half)
        hours[np.asarray(pc.not_equal(halves, "")) & (hours == 12)] = 0
        hours[np.asarray(pc.equal(halves, "pm")) & (hours < 12)] += 12
        zones = zone.dictionary_encode()
        offsets = np.array([_read_offset(text) for text in zones.dictionary.to_pylist()], float)
        minutes = hours * 60 + _to_numbers(minute) - offsets[zones.indices.to_numpy()]
        seconds = minutes * 60 + _to_numbers(second)
        serial = f"^{SERIAL.pattern}$"
        if (is_serial := pc.match_substring_regex(date, serial)).true_count:
            fractions = pc.if_else(is_serial, pc.replace_substring_regex(date, serial, r"0.\2"), "")
            seconds += np.round(_to_numbers(fractions) * 86_400)
            date = pc.replace_substring_regex(date, serial, r"\1")
        clocks = np.round(seconds * 1e6).astype(np.int64)

        dates = date.dictionary_encode()
        days = dates.indices.to_numpy()[cells]
        rows = texts.index[np.unique(days, return_index=True)[1]]
        codes = np.array(list(map(self._encode, dates.dictionary.to_pylist(), rows)), np.int32)
        return codes[days], clocks[cells], np.asarray(pc.not_equal(zone, ""))[cells]

    def read_midnights(self, date_format: str | None) -> np.ndarray:
        """Return, by code, the start of each date in microseconds. Raises `AmbiguousError`."""
        texts = pd.Series(list(self.codes), self.first_rows, dtype="str")
        # What still holds a time is one that was not understood, which `read_dates` would ignore.
        texts = texts.mask(texts.str.contains(r":|\d(?:[Tt]| +)\d\d?\.\d\d"), "")
        days = read_dates(texts, format=date_format)
        days = days.where(days.str.len() == len("2024-01-31"), "NaT")
        return np.array(days.tolist(), "datetime64[us]").view(np.int64)

    def _encode(self, date: str, row_number: int) -> int:
        if date not in self.codes:
            self.codes[date] = len(self.codes)
            self.first_rows.append(row_number)
        return self.codes[date]


def convert_local(local: np.ndarray, zone: str) -> tuple[np.ndarray, np.ndarray]:
    """Return the earlier and the later instant of local times. They differ in a doubled hour."""
    codes, distinct = pd.factorize(local)
    times = pd.DatetimeIndex(distinct.view("datetime64[us]"))
    one, other = (
        times.tz_localize(zone, ambiguous=np.full(len(times), is_summer), nonexistent="NaT").asi8
        for is_summer in (True, False)
    )
    return np.minimum(one, other)[codes], np.maximum(one, other)[codes]


def tell_hours_apart(series: np.ndarray, instants: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Say which samples of doubled hours are of the second pass, and which cannot be told.

    The samples come in the order of their writing, each with its earlier instant.
    """
    rows = pd.DataFrame({"series": series, "day": instants // (24 * HOUR_US), "at": instants})
    # A doubled hour may lie across midnight in UTC.
    days = np.unique(rows["day"])
    rows["day"] -= np.isin(rows["day"] - 1, days)
    hour = [rows["series"], rows["day"]]
    goes_back = rows["at"].groupby(hour).diff() <= 0
    turns_once = goes_back.groupby(hour).transform("sum") == 1
    # An export sorted by local time has each time twice in a row instead.
    same_time = rows.groupby(["series", "at"])["at"]
    is_paired = (same_time.transform("size") == 2).groupby(hour).transform("all")
    is_later = (goes_back.groupby(hour).cumsum() > 0).where(turns_once, same_time.cumcount() > 0)
    return is_later.to_numpy(bool), ~(turns_once | is_paired).to_numpy(bool)


def _to_numbers(digits: pa.Array) -> np.ndarray:
    texts = pc.if_else(pc.equal(digits, ""), "0", pc.replace_substring(digits, ",", "."))
    return np.array(pc.cast(texts, pa.float64()))


def _read_offset(zone: str) -> int:
    """Return the minutes east of UTC."""
    text = _NAMED_OFFSETS.get(zone.lower(), zone).replace(":", "")
    return (-1 if text[0] == "-" else 1) * (int(text[1:3] or 0) * 60 + int(text[3:] or 0))
