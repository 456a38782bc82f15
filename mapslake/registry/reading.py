"""The `read` keys: where the table is in a file."""

import codecs
import re
from datetime import date
from typing import Annotated, Literal

from pydantic import Field, StringConstraints, field_validator

from mapslake.registry.base import Column, Name, SpecModel, Texts

Span = Annotated[str, StringConstraints(pattern=r"^[1-9]\d*(-([1-9]\d*)?)?$")]
"""A number, a range such as 2-5, or an open range such as 6-."""


class ReadSpec(SpecModel):
    member: str | None = None
    """The member of a zip archive, as a pattern. Needed only if several hold the columns."""
    sheet: str | None = None
    """The sheet of a workbook, as a pattern. Needed only if several hold the columns."""
    table: int | None = Field(None, ge=1)
    """Which table of a page or PDF, from 1. Needed only if several hold the columns."""
    records: str | None = None
    """The path to the records of a JSON file, such as `enti.enti_f.com_vot`, where `*` stands
    for every key of an object; or the object of a TopoJSON file."""
    stack: bool = False
    """Read all the members, sheets or tables that hold the columns as one table. The columns
    `member` and `sheet` then say where each row came from."""

    header: Span | None = None
    """The header's row, or its rows as in `2-3`. Needed only if the wrong ones are found."""
    columns: Texts = ()
    """Names for the columns of a table that has no header, from the left."""
    fill_down: Texts = ()
    """Columns whose value is printed only on the first row of each group."""

    separator: str | None = Field(None, min_length=1, max_length=1)
    """The separator of a CSV file. Needed only if the wrong one is found."""
    encoding: str | None = None
    """The encoding of a text file, if it is not UTF-8, UTF-16 or Windows-1252."""
    spill: Column = ()
    """The CSV column whose text may hold the separator unquoted."""

    pages: Span | None = None
    """The pages of a PDF, such as `6-45` or `6-`. By default all."""
    positions: tuple[float, ...] = ()
    """For a PDF table without rules: the edges of its columns, in points from the left of the
    page. There is one more edge than there are columns."""
    pattern: str | None = None
    """For a PDF or text file: a regular expression that matches a whole row. Its named groups
    are the columns."""
    ignore: str | None = None
    """With `pattern` or `positions`: a regular expression for lines that are not data. Any other
    line that has a digit and is no row is rejected."""
    engine: Literal["pdfplumber", "docling"] = "pdfplumber"
    """What finds the tables of a PDF. Docling also reads scans, and is an optional extra."""

    crs: str | None = None
    """The projection of a map that does not declare its own, such as `EPSG:32632`."""
    service_date: date | None = None
    """The day whose departures a GTFS feed is read for. By default its busiest Wednesday."""
    route_types: tuple[int, ...] = ()
    """The GTFS route types to count, such as 2 for rail. By default all."""
    parser: Name | None = None
    """A parser of the source's own: `include/parsers/<name>.py`."""

    @field_validator("pattern", "ignore")
    @classmethod
    def _check_expression(cls, expression: str | None) -> str | None:
        try:
            re.compile(expression or "")
        except re.error as error:
            raise ValueError(f"is not a regular expression: {error}") from None
        return expression

    @field_validator("encoding")
    @classmethod
    def _check_encoding(cls, encoding: str | None) -> str | None:
        try:
            return encoding and codecs.lookup(encoding).name
        except LookupError:
            raise ValueError("is not an encoding, such as cp850 or mac-roman") from None


def expand_span(span: str, last: int) -> range:
    """Return the numbers of a span, where an open one ends at `last`."""
    first, dash, end = span.partition("-")
    return range(int(first), (int(end or last) if dash else int(first)) + 1)
