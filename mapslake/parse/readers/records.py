"""Cutting CSV text into records and fields, on whole arrays wherever the quotes are sound."""

import csv
import io
import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from mapslake.parse.readers.table import wrap_text

MAX_LINES_IN_CELL = 100
_BLOCK_BYTES = 4_000_000
_QUOTED = r'"(?:[^"]|"")*"'
_WRAPPED = r'^"((?:[^"]|"")*)"[;,]*\r?\n$'


def split_lines(data: bytes) -> pa.Array:
    """Return the lines of UTF-8 text, each with its end, without a copy."""
    ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1
    offsets = pa.py_buffer(np.concatenate([[0], ends], dtype=np.int64))
    return pa.LargeStringArray.from_buffers(len(ends), offsets, pa.py_buffer(data))


@dataclass
class Records:
    """Lines of sound CSV, one per row of the file."""

    lines: pa.Array
    separator: str
    widths: np.ndarray
    """How many fields each has."""

    @classmethod
    def from_lines(cls, lines: pa.Array, separator: str) -> "Records":
        widths, is_sound = _measure(lines, separator)
        # A spreadsheet that did not split a row saves it as one cell, with its quotes doubled.
        wrapped = np.flatnonzero(pc.match_substring_regex(lines, _WRAPPED))
        inner = pc.replace_substring_regex(lines.take(wrapped), _WRAPPED, "\\1\n")
        inner = pc.replace_substring(inner, '""', '"')
        inner_widths, is_inner_sound = _measure(inner, separator)
        usual = find_usual(np.concatenate([widths[is_sound], inner_widths]))
        fits = (inner_widths == usual) & is_inner_sound & (widths[wrapped] == 1) & (usual > 1)
        if is_sound.all() and not fits.any():
            return cls(lines, separator, widths)

        texts, is_kept = lines.to_pylist(), np.ones(len(lines), dtype=bool)
        for n in np.flatnonzero(~is_sound):
            if is_kept[n]:
                fields, count = _read_odd(texts[n : n + MAX_LINES_IN_CELL], separator, usual)
                texts[n], widths[n] = _write_record(fields, separator), len(fields)
                is_kept[n + 1 : n + count] = False
        for n, text in zip(wrapped[fits], inner.filter(fits).to_pylist(), strict=True):
            texts[n], widths[n] = text, usual
        return cls(pa.array(texts, pa.large_string()).filter(is_kept), separator, widths[is_kept])

    def drain(self) -> pd.DataFrame:
        """Return the fields, padded to one width. The lines are freed once they are parsed."""
        has_formulas = pc.match_substring(self.lines.filter(_count(self.lines, "=") > 0), '="')
        columns = self._parse().columns
        self.lines = pa.nulls(0)
        for n, column in enumerate(columns):
            columns[n] = pc.utf8_trim_whitespace(column)
            if has_formulas.true_count:
                columns[n] = pc.replace_substring_regex(columns[n], r'^="([^"]*)"$', r"\1")
        pa.default_memory_pool().release_unused()
        return pd.DataFrame(dict(enumerate(map(wrap_text, columns))), copy=False)

    def _parse(self) -> pa.Table:
        text, names = pa.large_string(), list(map(str, range(self.widths.max())))
        if self.widths.min() < len(names):
            self.lines = pc.utf8_rtrim(self.lines, "\r\n")
            padding = pc.binary_repeat(pa.scalar(self.separator, text), len(names) - self.widths)
            end, nothing = pa.scalar("\n", text), pa.scalar("", text)
            self.lines = pc.binary_join_element_wise(self.lines, padding, end, nothing)
        data, starts = _view(self.lines)
        block_size = max(_BLOCK_BYTES, np.diff(starts).max() + 1)
        return pyarrow.csv.read_csv(
            pa.py_buffer(data),
            pyarrow.csv.ReadOptions(column_names=names, block_size=block_size),
            pyarrow.csv.ParseOptions(
                delimiter=self.separator, newlines_in_values=True, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, text), check_utf8=False),
        )


def find_usual(widths: np.ndarray) -> int:
    """Return the commonest number of fields, leaving out titles and empty lines."""
    return max(1, int(np.bincount(widths[widths > 1], minlength=1).argmax()))


def _view(lines: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """Return the lines' bytes, and where each line starts in them and the last one ends."""
    _, offsets, data = lines.buffers()
    starts = np.frombuffer(offsets, np.int64, len(lines) + 1, 8 * lines.offset)
    return np.frombuffer(data, np.uint8)[starts[0] : starts[-1]], starts - starts[0]


def _count(lines: pa.Array, character: str) -> np.ndarray:
    """Count a character in each line, several times as fast as Arrow does."""
    counts = [np.zeros(0, np.int64)]
    step = 1 + len(lines) * _BLOCK_BYTES // (1 + lines.nbytes)
    for first in range(0, len(lines), step):
        data, starts = _view(lines[first : first + step])
        counts.append(np.diff(np.flatnonzero(data == ord(character)).searchsorted(starts)))
    return np.concatenate(counts)


def _measure(lines: pa.Array, separator: str) -> tuple[np.ndarray, np.ndarray]:
    """Return each line's number of fields, and whether it is a whole record with sound quotes."""
    mark = re.escape(separator)
    field = rf'(?:{_QUOTED} *| *[^" {mark}\r\n][^{mark}\r\n]*| *)'
    widths = _count(lines, separator) + 1
    is_sound = np.ones(len(lines), dtype=bool)
    has_stray_end = _count(lines, "\r") > np.asarray(pc.ends_with(lines, "\r\n"))
    quoted = np.flatnonzero((_count(lines, '"') > 0) | has_stray_end)
    some = lines.take(quoted)
    bare = pc.replace_substring_regex(some, rf"(^|{mark}){_QUOTED}", r"\1")
    widths[quoted] = _count(bare, separator) + 1
    is_sound[quoted] = pc.match_substring_regex(some, rf"^{field}(?:{mark}{field})*\r?\n$")
    return widths, is_sound


def _read_odd(lines: list[str], separator: str, usual: int) -> tuple[list[str], int]:
    """Return the fields of a record that starts on an unsound line, and how many lines it has."""
    # On one line, a quote counts only if it has a partner that ends the field.
    mark = re.escape(separator)
    field = rf'(?: *"((?:[^"]|"")*)" *|([^{mark}]*)){mark}'
    fields = re.findall(field, lines[0].rstrip("\r\n") + separator)
    alone = [quoted.replace('""', '"') or bare for quoted, bare in fields]
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    try:
        joined = next(reader)
    except csv.Error:
        return alone, 1
    # Two stray quotes also make a sound record, which would swallow the rows between them.
    rows = [line for line in lines[: reader.line_num] if line.count(separator) + 1 >= usual]
    are_rows = usual > 1 and len(rows) > 1
    return (alone, 1) if are_rows else (joined or [""], reader.line_num)


def _write_record(fields: list[str], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL).writerow(fields)
    return text.getvalue()
