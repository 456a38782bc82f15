"""From a table, wide or long, to samples whose dates are still to be read."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from mapslake.errors import FileError
from mapslake.parse.numbers import AmbiguousError
from mapslake.parse.readers import Table
from mapslake.parse.readers.names import fold, shorten
from mapslake.parse.source import SourceTable
from mapslake.parse.values import normalise, read_values
from mapslake.registry.telemetry import LongSpec, TelemetrySpec
from mapslake.registry.variables import VariableSpec
from mapslake.telemetry.ledger import Ledger
from mapslake.telemetry.times import Calendar

MAX_NAME_LENGTH = 200
_UNKNOWN, _UNNAMED = -1, -2

Columns = dict[str, np.ndarray]
"""Samples, as arrays of one length."""


class CellReader:
    """Reads the tables of one delivery, and numbers the series that it meets."""

    def __init__(self, spec: TelemetrySpec, ledger: Ledger) -> None:
        self.spec, self.ledger = spec, ledger
        self.series: dict[tuple[str, str], int] = {}
        """By tag and device."""
        self.facts: dict[str, dict[int, Any]] = {"asset": {}, "longitude": {}, "latitude": {}}
        self.find_tag = cache(spec.index_tags())
        self.named = {name: t.column or (name,) for name, t in spec.tags.items() if "*" not in name}
        self._by_header = {normalise(h): name for name, own in self.named.items() for h in own}
        self._number_series = cache(self._number_series_once)

    def read(self, table: Table, file_name: str, calendar: Calendar) -> Columns:
        """Return `series`, `number`, `row`, and the three parts of `Calendar.split`."""
        source = SourceTable(table, file_name)
        self._account_for(source)
        if table.cells.empty:
            return {}
        times = self._require(source, self.spec.time, "the time")
        used = {times.name}
        if self.spec.time_of_day:
            clocks = self._require(source, self.spec.time_of_day, "the time of day")
            times = times.str.removesuffix(" 00:00:00") + " " + clocks
            used.add(clocks.name)
        if self.spec.long:
            series, numbers = self._read_long(source, self.spec.long, used)
        else:
            series, numbers = self._read_wide(source, used)
        for column in table.cells.columns:
            if column in used and self._is_personal(column):
                raise FileError(
                    f"{file_name}: the spec reads the column {column!r}, but calls it personal."
                )
            if column not in used and not self._is_personal(column):
                reason = f"The column {column[:80]!r} is no tag of the spec."
                self.ledger.note(file_name, None, "set_aside", reason)
        by_row = (*calendar.split(times), table.cells.index.to_numpy(np.int32))
        samples = {"series": series, "number": numbers} | {
            name: np.tile(values, len(series) // len(times))
            for name, values in zip(("day", "instant", "is_utc", "row"), by_row, strict=True)
        }
        return {name: values[series >= 0] for name, values in samples.items()}

    def _account_for(self, source: SourceTable) -> None:
        self.ledger.rows_read += len(source.table.cells) + len(source.table.left_out)
        for row, outcome, reason in source.table.left_out:
            self.ledger.rows_set_aside += outcome == "set_aside"
            reason = reason if self.ledger.may_quote else "it does not fit the table's columns"
            self.ledger.note(source.file_name, row, outcome, f"{reason.rstrip('.')}.")

    def _read_wide(self, source: SourceTable, used: set[Any]) -> tuple[np.ndarray, np.ndarray]:
        table = source.table
        found = {name: table.find_column(headers) for name, headers in self.named.items()}
        columns = {name: column for name, column in found.items() if column}
        used.update(columns.values())
        for column in table.cells.columns:
            is_free = column not in used and column not in columns and not self._is_personal(column)
            if is_free and len(column) <= MAX_NAME_LENGTH and self.find_tag(column):
                columns[column] = column
                used.add(column)
        if not columns:
            self._require(source, next(iter(self.named.values()), tuple(self.spec.tags)), "a tag")
        series = np.array([self._number_tag(name, "") for name in columns], np.int32)
        numbers = [self._read_numbers(source, column) for column in columns.values()]
        return series.repeat(len(table.cells)), np.concatenate(numbers)

    def _read_long(
        self, source: SourceTable, long: LongSpec, used: set[Any]
    ) -> tuple[np.ndarray, np.ndarray]:
        columns = {
            role: self._require(source, headers, f"the {role}")
            for role, headers in long.model_dump().items()
            if role in ("tag", "value") or (headers and source.table.find_column(headers))
        }
        used.update(column.name for column in columns.values())
        tag_codes, tags = pd.factorize(columns["tag"])
        device_codes, devices = (
            pd.factorize(columns["device"]) if "device" in columns else (0, pd.Index([""]))
        )
        codes, pairs = pd.factorize(tag_codes * len(devices) + device_codes)
        names = tags[pairs // len(devices)].tolist(), devices[pairs % len(devices)].tolist()
        series = np.array(list(map(self._number_series, *names)), np.int32)[codes]

        reason = f"its tag is empty, or it or its device has over {MAX_NAME_LENGTH} characters."
        self.ledger.reject(source.file_name, source.table.cells.index[series == _UNNAMED], reason)
        for tag, count in columns["tag"][series == _UNKNOWN].value_counts().items():
            self.ledger.unknown_tags[source.file_name, self.ledger.quote(tag)] += count
        is_known = series >= 0
        for role in self.facts.keys() & columns.keys():
            values = columns[role].replace("", None)
            if role != "asset":
                values = pd.Series(self._read_numbers(source, values.name, is_known))
            self.facts[role] |= values.groupby(series).last().dropna().to_dict()
        return series, self._read_numbers(source, columns["value"].name, is_known)

    def _read_numbers(
        self, source: SourceTable, column: str, is_wanted: np.ndarray | None = None
    ) -> np.ndarray:
        texts = source.table.cells[column]
        if is_wanted is not None and not is_wanted.all():
            texts = texts.where(is_wanted, "")
        variable = VariableSpec.model_construct(
            decimal=self.spec.decimal, suppressed=self.spec.missing
        )
        try:
            typed = read_values(texts, variable, source.table.is_native(column).to_numpy())
        except AmbiguousError as error:
            raise source.error(f"column {column!r}, {error}") from None
        for position in typed.problems:
            reason = f"in {column!r}, {self.ledger.quote(texts.iloc[position])} is not a number."
            self.ledger.reject(source.file_name, [texts.index[position]], reason)
        return typed.values

    def _number_series_once(self, text: str, device: str) -> int:
        if not text or max(len(text), len(device)) > MAX_NAME_LENGTH:
            return _UNNAMED
        return self._number_tag(self._by_header.get(normalise(text), text), device)

    def _number_tag(self, name: str, device: str) -> int:
        if not (tag := self.find_tag(name)):
            return _UNKNOWN
        return self.series.setdefault((name, device or tag.device or ""), len(self.series))

    def _require(self, source: SourceTable, headers: tuple[str, ...], purpose: str) -> pd.Series:
        if self.ledger.may_quote or source.table.find_column(headers):
            return source.require_column(headers, purpose)
        # In a file that lacks its header, the columns would be named after somebody's row.
        raise FileError(
            f"{source.file_name}: there is no column {' or '.join(map(repr, headers))} for "
            f"{purpose}. If it was renamed, add its new header to the spec."
        )

    def _is_personal(self, column: str) -> bool:
        spellings = {fold(name) for name in (column, *shorten(column))}
        return any(fold(header) in spellings for header in self.spec.personal)
