"""CSV with any separator, SDMX-CSV included."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from mapslake.parse.readers.grid import Grid
from mapslake.parse.readers.header import HEAD_ROWS
from mapslake.parse.readers.names import count_found
from mapslake.parse.readers.records import Records, split_lines
from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import Table

SEPARATORS = "\t;|,"


def read_delimited(source: Source) -> Iterator[Table]:
    data = source.read_text().encode()
    if b"\n" not in data[:1_000_000].rstrip():
        data = data.replace(b"\r", b"\n")
    hint = re.match(rb'"?sep=([ -~\t])"?[;,\t]*\r?\n', data, re.IGNORECASE)
    data = data[hint.end() :] if hint else data
    lines = split_lines(data if data.endswith(b"\n") else data + b"\n")
    del data
    separator = source.read.separator or (hint and hint[1].decode())
    separator = separator or _choose_separator(lines[:HEAD_ROWS].to_pylist(), source)
    records = Records.from_lines(lines, separator)
    yield Grid(records.to_frame()).to_table(source)


def _choose_separator(lines: list[str], source: Source) -> str:
    """Return the one that uncovers most wanted columns, then gives most rows of one width."""

    def rate(separator: str) -> tuple[int, int]:
        rows = [
            next(csv.reader([line[:100_000].replace("\r", "")], delimiter=separator), [])
            for line in lines
        ]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        found = count_found(
            {cell for row in rows[:50] for cell in row if not cell.isdigit()}, source.wanted
        )
        return found, max(widths.values(), default=0)

    return max(SEPARATORS, key=rate)
