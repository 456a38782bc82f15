"""Reading a large CSV file a piece at a time, so that its text is never all in memory."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import IO

from mapslake.parse.readers.choose import read_table
from mapslake.parse.readers.delimited import read_delimited
from mapslake.parse.readers.formats import choose_reader
from mapslake.parse.readers.names import Wanted
from mapslake.parse.readers.records import MAX_LINES_IN_CELL
from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import Table
from mapslake.registry.reading import ReadSpec

PIECE_BYTES = 8_000_000


def read_pieces(
    path: Path, name: str, read: ReadSpec, wanted: Wanted, registries: Sequence[Path]
) -> Iterator[Table]:
    """Like `read_table`, as tables that follow one another. Other formats come in one piece."""
    if not _may_cut(path, name, read):
        yield read_table(path, name, read, wanted, registries=registries)
        return
    with path.open("rb") as file, tempfile.TemporaryDirectory() as folder:
        piece, head, head_rows, rows_before = Path(folder) / "piece", b"", 0, 0
        while body := _read_rows(file):
            piece.write_bytes(head + body)
            table = read_table(piece, name, read, wanted)
            left_out = [row for row in table.left_out if row.row_number > head_rows]
            yield replace(
                table,
                cells=table.cells.set_axis(table.cells.index + rows_before),
                native=None,
                left_out=[r._replace(row_number=r.row_number + rows_before) for r in left_out],
            )
            rows_before += body.count(b"\n")
            if not head and len(table.cells):
                head_rows = int(table.cells.index[0]) - 1
                lines = body.split(b"\n", head_rows)[:head_rows]
                # A line that was left out, such as a bad first row, must not join the header.
                for row in left_out:
                    if row.outcome == "rejected" and row.row_number <= head_rows:
                        lines[row.row_number - 1] = b""
                head = b"".join(line + b"\n" for line in lines)
                rows_before -= head_rows


def _may_cut(path: Path, name: str, read: ReadSpec) -> bool:
    if path.stat().st_size <= PIECE_BYTES or read.parser or read.fill_down or read.stack:
        return False
    source = Source(name, lambda: path.open("rb"), read)
    start = source.read_bytes(100_000)
    # UTF-16 has no byte to cut at, and a line of hints or a broken cell would shift the head.
    first_lines = start.split(b"\n")[:5]
    is_plain = b"\0" not in start and not any(line.count(b'"') % 2 for line in first_lines[:-1])
    is_plain = is_plain and b"sep=" not in start[:10].lower() and len(first_lines) > 1
    return is_plain and choose_reader(source) is read_delimited


def _read_rows(file: IO[bytes]) -> bytes:
    """Read about a piece's worth, up to the end of a line that is outside quotes."""
    lines = [file.read(PIECE_BYTES) + file.readline()]
    if lines[0].count(b'"') % 2:
        for line in islice(file, MAX_LINES_IN_CELL):
            lines.append(line)
            if line.count(b'"') % 2:
                break
    return b"".join(lines)
