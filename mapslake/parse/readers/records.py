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

MAX_LINES_IN_CELL = 100
_CHUNK_BYTES = 4_000_000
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
        """Return the fields, padded to one width. The lines are freed as they are parsed."""
        width, count = int(self.widths.max()), len(self.widths)
        names = list(map(str, range(width)))
        step = max(1, count * _CHUNK_BYTES // self.lines.nbytes)
        starts = range(0, count, step)
        texts = {n: pc.utf8_rtrim(self.lines[n : n + step], "\r\n") for n in starts}
        self.lines = pa.nulls(0)
        table = pa.concat_tables(
            self._parse(texts.pop(n), self.widths[n : n + step], names) for n in starts
        )
        return pd.DataFrame({n: pd.array(table[n], dtype="str") for n in range(width)}, copy=False)

    def _parse(self, lines: pa.Array, widths: np.ndarray, names: list[str]) -> pa.Table:
        text = pa.large_string()
        padding = pc.binary_repeat(pa.scalar(self.separator, text), len(names) - widths)
        padded = pc.binary_join_element_wise(
            lines, padding, pa.scalar("\n", text), pa.scalar("", text)
        )
        data = padded.buffers()[2][: pc.sum(pc.binary_length(padded)).as_py()]
        table = pyarrow.csv.read_csv(
            data,
            pyarrow.csv.ReadOptions(
                column_names=names, use_threads=False, block_size=data.size + 1
            ),
            pyarrow.csv.ParseOptions(
                delimiter=self.separator, newlines_in_values=True, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, text), check_utf8=False),
        )
        columns = [pc.utf8_trim_whitespace(column) for column in table.columns]
        if pc.any(pc.match_substring_regex(lines, '="')).as_py():
            columns = [pc.replace_substring_regex(c, r'^="([^"]*)"$', r"\1") for c in columns]
        return pa.table(columns, names)


def find_usual(widths: np.ndarray) -> int:
    """Return the commonest number of fields, leaving out titles and empty lines."""
    return max(1, int(np.bincount(widths[widths > 1], minlength=1).argmax()))


def _measure(lines: pa.Array, separator: str) -> tuple[np.ndarray, np.ndarray]:
    """Return each line's number of fields, and whether it is a whole record with sound quotes."""
    mark = re.escape(separator)
    field = rf'(?:{_QUOTED} *| *[^" {mark}\r\n][^{mark}\r\n]*| *)'
    widths = pc.count_substring(lines, separator).to_numpy() + 1
    is_sound = np.ones(len(lines), dtype=bool)
    quoted = np.flatnonzero(pc.match_substring_regex(lines, '"|\r[^\n]'))
    some = lines.take(quoted)
    bare = pc.replace_substring_regex(some, rf"(^|{mark}){_QUOTED}", r"\1")
    widths[quoted] = pc.count_substring(bare, separator).to_numpy() + 1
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
