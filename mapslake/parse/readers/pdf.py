"""The tables of a PDF: by its rules, by column positions, or by a row pattern."""

import io
from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace

from mapslake.parse.readers.grid import Grid, Merge, quote
from mapslake.parse.readers.header import is_labels
from mapslake.parse.readers.lines import is_ignored, match_lines
from mapslake.parse.readers.pdf_text import Word, choose_pages, join_words, read_lines
from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import LeftOut, Table

Rows = list[list[str | None]]
"""None stands where a cell is covered by a merged one."""

# Wide enough to join a name that wraps around its figures, too narrow to join two rows.
_WRAP_SPREAD = 0.65


def read_pdf(source: Source) -> Iterator[Table]:
    if source.read.pattern:
        yield match_lines(source, [join_words(line) for line in read_lines(source)])
    elif source.read.positions:
        yield _read_by_positions(source)
    else:
        find = _find_with_docling if source.read.engine == "docling" else _find_ruled
        tables = _join_continued(source, find(source))
        if not tables:
            raise source.error(
                "it has no ruled table. Set `read.positions` or `read.pattern`, "
                "or `read.engine: docling` for a scan."
            )
        for number, rows in enumerate(tables, 1):
            if source.read.table in (None, number):
                grid = Grid.from_rows(source, rows, _find_merges(rows))
                _reject_unruled(grid, rows)
                yield replace(grid.to_table(), location={"table": str(number)})


def _reject_unruled(grid: Grid, rows: Rows) -> None:
    """Reject rows whose figures are all in one cell, as when only every other row is shaded."""
    for n, (first, *others) in enumerate(rows):
        if (
            n >= grid.header.stop
            and set(others) == {None}
            and not is_labels((first or "").split()[-1:])
        ):
            reason = f"no rule parts the cells of {quote(first or '')}. Set `read.positions`"
            grid.leave_out(LeftOut(n + 1, "rejected", reason))


def _read_by_positions(source: Source) -> Table:
    edges = source.read.positions
    rows, ignored = [], []
    for number, line in enumerate(read_lines(source, _WRAP_SPREAD), 1):
        columns: list[list[Word]] = [[] for _ in range(len(edges) + 1)]
        if is_ignored(source, text := join_words(line)):
            ignored.append(LeftOut(number, "set_aside", f"not a row: {quote(text)}"))
        else:
            for word in line:
                columns[bisect(edges, (word.left + word.right) / 2)].append(word)
        rows.append([_join_wrapped(words) for words in columns[1:-1]])
    table = Grid.from_rows(source, rows or [[]], merges=()).to_table()
    return replace(table, left_out=sorted(table.left_out + ignored))


def _join_wrapped(words: list[Word]) -> str:
    top = min((word.middle for word in words), default=0)
    ordered = sorted(words, key=lambda word: round((word.middle - top) / (word.height or 1)))
    return " ".join(word.text for word in ordered)


def _find_ruled(source: Source) -> Iterator[tuple[int, Rows]]:
    import pdfplumber

    with pdfplumber.open(io.BytesIO(source.read_bytes())) as document:
        for number in choose_pages(source, len(document.pages)):
            page = document.pages[number - 1]
            yield from ((number, rows) for rows in page.extract_tables() if len(rows[0]) > 1)
            page.close()


def _find_with_docling(source: Source) -> Iterator[tuple[int, Rows]]:
    try:
        from docling.datamodel.base_models import DocumentStream
        from docling.document_converter import DocumentConverter
    except ImportError:
        raise source.error("Docling is missing. Run `pip install 'mapslake[docling]'`.") from None
    from pypdfium2 import PdfDocument

    data = source.read_bytes()
    pages = choose_pages(source, len(PdfDocument(data)))
    stream = DocumentStream(name="file.pdf", stream=io.BytesIO(data))
    document = DocumentConverter().convert(stream, page_range=(pages[0], pages[-1])).document
    for table in document.tables:
        if table.data.grid:
            yield table.prov[0].page_no, [[cell.text for cell in row] for row in table.data.grid]


def _join_continued(source: Source, found: Iterator[tuple[int, Rows]]) -> list[Rows]:
    """Join a table to the one before if it has the same width and no header of its own."""
    tables: list[Rows] = []
    last_page = 0
    for page, rows in found:
        is_alike = bool(tables) and len(rows[0]) == len(tables[-1][0])
        has_header = is_labels([cell or "" for cell in rows[0]])
        if is_alike and (
            source.read.columns
            or (page > last_page and (rows[0] in tables[-1][:5] or not has_header))
        ):
            tables[-1] += rows
        else:
            tables.append(rows)
        last_page = page
    return tables


def _find_merges(rows: Rows) -> list[Merge]:
    merges, covered = [], set()
    for top, row in enumerate(rows):
        for left in (n for n, cell in enumerate(row) if cell is not None):
            bottom, right = top, left
            while row[right + 1 : right + 2] == [None] and (top, right + 1) not in covered:
                right += 1
            while bottom + 1 < len(rows) and set(rows[bottom + 1][left : right + 1]) == {None}:
                if left and rows[bottom + 1][0] is not None and not any(rows[bottom + 1][1:]):
                    break  # That row is one wide cell.
                bottom += 1
            if (bottom, right) != (top, left):
                merges.append(Merge(top, left, bottom, right))
                covered |= {(r, c) for r in range(top, bottom + 1) for c in range(left, right + 1)}
    return merges
