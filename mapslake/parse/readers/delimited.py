"""CSV with any separator, SDMX-CSV included."""

import re
from collections.abc import Iterator

import pyarrow as pa

from mapslake.parse.readers.grid import Grid
from mapslake.parse.readers.header import HEAD_ROWS
from mapslake.parse.readers.names import count_found
from mapslake.parse.readers.ragged import mend_long_rows, reject_short_rows
from mapslake.parse.readers.records import Records, find_usual, split_lines
from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import Table
from mapslake.parse.readers.typed import mark_observations

# A comma counts for less, since it is also in decimals and in prose.
_SEPARATOR_WEIGHTS = {"\t": 1, ";": 1, "|": 1, ",": 0.6}
_HINT = re.compile(rb'"?sep=([ -~\t])"?[;,\t]*\r?\n', re.IGNORECASE)


def read_delimited(source: Source) -> Iterator[Table]:
    data = source.read_text().encode().replace(b"\0", b"").replace(b"\r\r\n", b"\n").rstrip(b"\x1a")
    if data.count(b"\r", 0, 100_000) > 2 * data.count(b"\n", 0, 100_000):
        data = data.replace(b"\r", b"\n")
    separator = source.read.separator
    if hint := _HINT.match(data):
        data, separator = data[hint.end() :], separator or hint[1].decode()
    has_last_end = data.endswith(b"\n")
    lines = split_lines(data if has_last_end else data + b"\n")
    del data
    records = Records.from_lines(lines, separator or _choose_separator(lines[:HEAD_ROWS], source))
    del lines
    source.check_size(len(records.widths), int(records.widths.max()))
    grid = Grid(source, records.drain())
    mend_long_rows(grid, records, source)
    reject_short_rows(grid, records, has_last_end)
    table = grid.to_table()
    # SDMX-CSV with commas has a decimal point by its standard; a localised one has semicolons.
    if records.separator == "," and {"TIME_PERIOD", "OBS_VALUE"} <= set(table.cells):
        mark_observations(table)
    yield table


def _choose_separator(lines: pa.Array, source: Source) -> str:
    """Return the one that uncovers most wanted columns, then gives most rows of one width."""
    text = "".join(lines.to_pylist())
    present = [separator for separator in _SEPARATOR_WEIGHTS if separator in text]
    if len(present) < 2:
        return present[0] if present else ","

    def rate(separator: str) -> tuple[int, float]:
        widths = Records.from_lines(lines, separator).widths
        usual = find_usual(widths)
        if usual == 1:
            return 0, 0
        # Rows may be ragged, but the header has the separator too.
        is_alike = (widths > 1) & (abs(widths - usual) <= usual / 2)
        first = lines[int(is_alike.argmax())].as_py()
        has_header = not re.search(
            r"(?:^|[\t;|,])\"?(?!(?:19|20)\d\d\b)[\d.]+\"?[\t;|,\r\n]", first
        )
        score = (is_alike.sum() + (widths == usual).sum()) * _SEPARATOR_WEIGHTS[separator]
        cells = re.split(f"[{separator}\n]", text[:50_000]) if source.wanted else []
        return count_found(set(cells), source.wanted), score * (1 if has_header else 0.4)

    return max(present, key=rate)
