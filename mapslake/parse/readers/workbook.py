"""XLSX, XLSB, XLS and ODS: a table per sheet."""

import re
from collections.abc import Iterator
from dataclasses import replace
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum

from mapslake.parse.readers.grid import Grid, Merge
from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import Table


def read_workbook(source: Source, has_merges: bool = True) -> Iterator[Table]:
    try:
        with source.open() as stream:
            book = CalamineWorkbook.from_filelike(stream)
    except PasswordError:
        raise source.error("the workbook has a password. Save a copy without one.") from None
    names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    for name in source.select("sheet", names):
        sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
        if not sheet.end:
            continue
        source.check_size(sheet.end[0] + 1, sheet.end[1] + 1)
        # An error such as #REF! must not pass for an empty cell.
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        ranges = sheet.merged_cell_ranges if has_merges else []
        grid = Grid.from_values(source, rows, [Merge(*start, *end) for start, end in ranges])
        yield replace(grid.to_table(), location={"sheet": name})


def check_sheet_sizes(source: Source, archive: ZipFile) -> None:
    """Refuse by the size that each sheet declares: opening it fills the whole range in memory."""
    for name in archive.namelist():
        if name.startswith("xl/worksheets/") and name.endswith(".xml"):
            with archive.open(name) as sheet:
                end = re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', sheet.read(4096))
            # Formatting alone often stretches the range, so only a sheet past any use is refused.
            if end and len(end[1]) == 3 and int(end[2]) > 500_000:
                columns = sum((c - 64) * 26**n for n, c in enumerate(reversed(end[1])))
                source.check_size(int(end[2]), columns)
