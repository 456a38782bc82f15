"""Annex A of DPR 412/1993: climate zone, degree days and altitude of each comune.

The print has the letter O or a degree sign for some zeros, and "Bl" for Biella's BI.
"""

from dataclasses import replace

from mapslake.parse.readers.lines import match_lines
from mapslake.parse.readers.pdf_text import join_words, read_lines
from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import Table
from mapslake.registry.reading import ReadSpec

LAYOUT = ReadSpec(
    pattern=r"(?P<provincia>[A-Z][A-Zl]) (?:(?P<zona>[A-F]) )?"
    r"(?P<gradi_giorno>\d[\dO°]*) (?P<altitudine>\d[\dO°]*) "
    r"(?P<comune>.+?(?:\n[A-Z][a-z]+)?)(?: ?\(\d+\))*",
    ignore=r"^(?![A-Z][A-Za-z] (?:[A-F] )?\d)",
)


def read(source: Source) -> Table:
    lines = [join_words(line) for line in read_lines(source)]
    table = match_lines(replace(source, read=LAYOUT), lines)
    cells = table.cells
    cells["provincia"] = cells["provincia"].str.replace("l", "I")
    for column in ("gradi_giorno", "altitudine"):
        cells[column] = cells[column].str.replace("[O°]", "0", regex=True)
    return table
