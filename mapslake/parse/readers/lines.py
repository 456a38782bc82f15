"""Rows picked from lines of text by a pattern."""

import re
from collections.abc import Iterator, Sequence

from mapslake.parse.readers.grid import quote
from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import LeftOut, Table


def read_lines(source: Source) -> Iterator[Table]:
    yield match_lines(source, source.read_text().splitlines())


def match_lines(source: Source, lines: Sequence[str]) -> Table:
    """Make a row of each line that matches `read.pattern`, and account for all the others."""
    pattern = re.compile(source.read.pattern or "")
    rows, left_out, taken = {}, [], 0
    longest = 2 if r"\n" in pattern.pattern else 1
    lines = [line.strip() for line in lines]
    for number, line in enumerate(lines, 1):
        if number <= taken:
            continue
        texts = ("\n".join(lines[number - 1 : number - 1 + n]) for n in range(longest, 0, -1))
        if match := next(filter(None, map(pattern.fullmatch, texts)), None):
            rows[number] = [" ".join(cell.split()) for cell in match.groupdict("").values()]
            taken = number + match[0].count("\n")
        elif is_ignored(source, line) or (line and not re.search(r"\d", line)):
            left_out.append(LeftOut(number, "set_aside", f"not a row: {quote(line)}"))
        elif line:
            reason = f"{quote(line)} does not match `read.pattern`. Widen it, or `read.ignore`"
            left_out.append(LeftOut(number, "rejected", reason))
    table = Table.from_rows(list(pattern.groupindex), rows.values())
    table.cells = table.cells.set_axis(list(rows))
    table.preamble = "\n".join(filter(None, lines[: min(rows, default=1) - 1]))
    table.left_out = left_out
    return table


def is_ignored(source: Source, line: str) -> bool:
    return bool(line and source.read.ignore and re.search(source.read.ignore, line))
