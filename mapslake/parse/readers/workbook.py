"""XLSX, XLSB, XLS and ODS: a table per sheet."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from mapslake.parse.readers.grid import Grid, Merge
from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import Table
from mapslake.parse.readers.typed import write_column


def read_workbook(source: Source) -> Iterator[Table]:
    try:
        with source.open() as stream:
            book = CalamineWorkbook.from_filelike(stream)
        names = [s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        for name in source.select("sheet", names):
            sheet = book.get_sheet_by_name(name)
            if not sheet.height:
                continue
            columns = [
                write_column(c) for c in zip(*sheet.to_python(skip_empty_area=False), strict=True)
            ]
            grid = Grid(
                pd.DataFrame({n: text for n, (text, _) in enumerate(columns)}),
                pd.DataFrame({n: native for n, (_, native) in enumerate(columns)}),
                [Merge(*start, *end) for start, end in sheet.merged_cell_ranges or ()],
            )
            yield replace(grid.to_table(source), location={"sheet": name})
    except CalamineError as error:
        raise source.error(f"the workbook cannot be opened ({error}). Download it again.") from None
