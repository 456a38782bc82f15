"""The tables of a web page, which is also what many files named .xls are."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import replace

from bs4 import BeautifulSoup, NavigableString, Tag, XMLParsedAsHTMLWarning

from mapslake.parse.readers.grid import Grid, Merge
from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import Table

_HIDDEN = re.compile(r"display\s*:\s*none")
_BREAKS = {"br", "p", "div", "li"}
_MAX_SPAN = 1000


def read_html(source: Source) -> Iterator[Table]:
    text = source.read_text()
    # A parser would close the table, and its lost rows would go unnoticed.
    if re.search(r"(?i)<table\b", text) and not re.search(
        r"(?i)</(?:table|body|html)\b", text[text.lower().rfind("<table") :]
    ):
        raise source.error("the page ends in the middle of a table. Download it again.")
    with warnings.catch_warnings(action="ignore", category=XMLParsedAsHTMLWarning):
        page = BeautifulSoup(text, "lxml", multi_valued_attributes=None)
    elements = page.find_all("table")
    if not elements:
        title = f" titled {page.title.get_text(strip=True)[:100]!r}" if page.title else ""
        raise source.error(
            f"it is a web page{title} with no table. Check the address and download it again."
        )
    for number, element in enumerate(elements, 1):
        if source.read.table in (None, number):
            rows, merges = _lay_out(source, element)
            if any(map(any, rows)):
                table = Grid.from_rows(source, rows, merges or None).to_table()
                titles = [element.find_previous(["h1", "h2", "h3", "h4"]), element.caption]
                lines = [*(_read_text(title).strip() for title in titles if title), table.preamble]
                preamble = "\n".join(filter(None, lines))
                yield replace(table, preamble=preamble, location={"table": str(number)})


def _lay_out(source: Source, table: Tag) -> tuple[list[list[str]], list[Merge]]:
    """Place each cell in the first column that no cell above has spanned into."""
    rows, merges = [], []
    spanned_until: dict[int, int] = {}
    elements = sorted(
        _find_inside(table, {"tr"}), key=lambda row: getattr(row.parent, "name", "") == "tfoot"
    )
    for top, element in enumerate(elements):
        row: list[str] = []
        for cell in _find_inside(element, {"td", "th"}):
            while spanned_until.get(len(row), -1) >= top:
                row.append("")
            height, width = _read_span(cell, "rowspan"), _read_span(cell, "colspan")
            if height > 1 or width > 1:
                merges.append(Merge(top, len(row), top + height - 1, len(row) + width - 1))
                spanned_until |= dict.fromkeys(range(len(row), len(row) + width), top + height - 1)
            row += [_read_text(cell), *[""] * (width - 1)]
            if width > 1:
                source.check_size(len(elements), len(row))
        rows.append(row)
    return rows, merges


def _find_inside(parent: Tag, names: set[str]) -> Iterator[Tag]:
    """Yield the elements of these names, but not those of a table inside this one."""
    for child in parent.contents:
        if isinstance(child, Tag) and child.name != "table":
            yield from [child] if child.name in names else _find_inside(child, names)


def _read_span(cell: Tag, attribute: str) -> int:
    digits = (
        re.match(r"\s*\d{1,9}", str(cell.attrs[attribute])) if attribute in cell.attrs else None
    )
    return min(max(int(digits[0]), 1), _MAX_SPAN) if digits else 1


def _read_text(element: Tag) -> str:
    parts = []
    for child in element.contents:
        if not isinstance(child, Tag):
            parts.append(child if type(child) is NavigableString else child.get_text())
        elif child.name in ("table", "script", "style") or _HIDDEN.search(str(child.get("style"))):
            continue
        elif child.name == "sup":  # Or 12 with note 1 would read 121.
            parts.append(f" ({_read_text(child).strip('()[] ')})")
        else:
            parts.append(f" {_read_text(child)} " if child.name in _BREAKS else _read_text(child))
    return "".join(parts)
