"""SDMX-ML data messages, and the XML workbooks of Excel 2003."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lxml import etree

from mapslake.parse.readers.grid import Grid, Merge, quote
from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import Table
from mapslake.parse.readers.typed import mark_observations, tabulate

_DEFAULT_NAMES = dict.fromkeys(["Value", "ObsDimension", "Time"], "TIME_PERIOD") | {
    "ObsValue": "OBS_VALUE"
}
_SHEET = "{urn:schemas-microsoft-com:office:spreadsheet}"


def read_sdmx(source: Source) -> Iterator[Table]:
    """Yield one row per observation, with the columns that SDMX-CSV would have."""
    records: list[dict[str, Any]] = []
    observations: list[dict[str, Any]] = []
    for element in _stream(
        source, "{*}Obs", "{*}Series", "{*}DataSet", "{*}ErrorMessage", "{*}Message"
    ):
        name = element.tag.rpartition("}")[2]
        if name == "Obs":
            observations.append(_read_values(element))
        elif name in ("Series", "DataSet"):
            key = _read_values(element) if name == "Series" else {}
            records += [key | observation for observation in observations]
            observations = []
        elif name == "ErrorMessage" or element.get("severity") != "Information":
            # A footer's warning is how a service says that it cut the answer short.
            text = quote(" ".join("".join(element.itertext()).split()))
            raise source.error(f"the SDMX service reports {text}. Correct or narrow the query.")
        element.clear()
    if records:
        table = tabulate(records)
        if "OBS_VALUE" in table.cells:
            mark_observations(table)
        yield table


def _read_values(element: Any) -> dict[str, Any]:
    """Return the values of a series or observation, in the generic or the specific format."""
    values = {key: value for key, value in element.items() if not key.startswith("{")}
    for child in element.iterdescendants(etree.Element):
        if name := _DEFAULT_NAMES.get(child.tag.rpartition("}")[2]):
            found = dict(child.items())
            values[found.get("id") or found.get("concept") or name] = found.get("value", child.text)
    if values.get("OBS_VALUE") == "NaN":
        values["OBS_VALUE"] = ""
    return values


def read_xml_workbook(source: Source) -> Iterator[Table]:
    sheets = {s.get(f"{_SHEET}Name", ""): s for s in _stream(source, f"{_SHEET}Worksheet")}
    for name in source.select("sheet", list(sheets)):
        rows: list[list[Any]] = []
        merges = []
        for element in sheets[name].iter(f"{_SHEET}Row"):
            top = _read_index(source, element, len(rows), is_row=True)
            rows += [[] for _ in range(top + 1 - len(rows))]
            left = 0
            for cell in element.iter(f"{_SHEET}Cell"):
                left = _read_index(source, cell, left, is_row=False)
                down, across = (
                    int(cell.get(f"{_SHEET}Merge{way}", 0)) for way in ("Down", "Across")
                )
                if down or across:
                    merges.append(Merge(top, left, top + down, left + across))
                rows[top] += [*[None] * (left - len(rows[top])), _read_cell(cell)]
                left += across + 1
        source.check_size(len(rows), max(map(len, rows), default=0))
        if any(rows):
            table = Grid.from_values(source, rows, merges).to_table()
            yield replace(table, location={"sheet": name})


def _read_index(source: Source, element: Any, default: int, is_row: bool) -> int:
    index = int(element.get(f"{_SHEET}Index", default + 1))
    source.check_size(*((index, 50) if is_row else (1, index)))
    return index - 1


def _read_cell(cell: Any) -> Any:
    data = cell.find(f"{_SHEET}Data")
    text = "" if data is None else "".join(data.itertext())
    kind = text and data.get(f"{_SHEET}Type")
    return float(text) if kind == "Number" else text.removesuffix("T00:00:00.000")


def _stream(source: Source, *tags: str) -> Iterator[Any]:
    with source.open() as stream:
        for _, element in etree.iterparse(stream, tag=tags, resolve_entities=False):
            yield element
