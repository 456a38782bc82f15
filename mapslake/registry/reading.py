"""The `read` keys: where the table is in a file."""

import codecs
import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, StringConstraints, ValidationInfo, field_validator

from mapslake.errors import SpecError, suggest_nearest
from mapslake.registry.base import Column, Name, SpecModel, Texts

Span = Annotated[str, StringConstraints(pattern=r"^[1-9]\d*(-([1-9]\d*)?)?$")]
"""A number, a range such as 2-5, or an open range such as 6-."""


class ReadSpec(SpecModel):
    member: str | None = None
    """The member of a zip archive, as a pattern. Needed only if several hold the columns."""
    sheet: str | None = None
    """The sheet of a workbook, as a pattern. Needed only if several hold the columns."""
    table: int | None = Field(default=None, ge=1)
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

    separator: str | None = Field(default=None, pattern=r"^[ !#-~\t]$")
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
    are the columns. With `\\n` in it, a row may take a second line."""
    ignore: str | None = None
    """With `pattern` or `positions`: a regular expression found in lines that are not data.
    Any other line that has a digit and does not match `pattern` is rejected."""
    engine: Literal["pdfplumber", "docling"] = "pdfplumber"
    """What finds the tables of a PDF. Docling also reads scans, and is an optional extra."""

    crs: str | None = None
    """The projection of a map that declares none or a wrong one, such as `EPSG:32632`."""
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

    @field_validator("pattern")
    @classmethod
    def _check_groups(cls, pattern: str | None) -> str | None:
        if pattern and not re.compile(pattern).groupindex:
            raise ValueError("needs a named group for each column, such as (?P<comune>.+)")
        return pattern

    @field_validator("positions")
    @classmethod
    def _check_edges(cls, edges: tuple[float, ...]) -> tuple[float, ...]:
        if len(edges) == 1 or list(edges) != sorted(set(edges)):
            raise ValueError("must be two or more numbers, from left to right")
        return edges

    @field_validator("header", "pages")
    @classmethod
    def _check_span(cls, span: str | None, info: ValidationInfo) -> str | None:
        if span and not expand_span(span, 10**9 if info.field_name == "pages" else 0):
            raise ValueError("must be a number, or a range from first to last such as 2-3")
        return span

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


def find_parser(name: str, registries: Sequence[Path]) -> Path:
    """Return the file of a source's own parser: in `include/parsers` beside a registry folder."""
    folders = [registry.parent / "include" / "parsers" for registry in registries]
    paths = {path.stem: path for folder in folders for path in folder.glob("*.py")}
    if name not in paths:
        raise SpecError(
            f"`read.parser` is {name!r}, but {name}.py is not in "
            f"{' or '.join(map(str, folders))}.{suggest_nearest(name, paths)}"
        )
    return paths[name]
