"""Every reader on a table and on ten times as much, beside the library call that it rests on."""

import json
import multiprocessing
import re
import resource
import sys
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import lxml.etree
import pandas as pd
import pdfplumber
import pyogrio
import pypdfium2
from bs4 import BeautifulSoup
from pyarrow import csv, parquet
from python_calamine import CalamineWorkbook

from benchmarks import reader_inputs as inputs
from benchmarks.harness import Bench, Row, time_call
from mapslake.parse.readers import read_table
from mapslake.registry.reading import ReadSpec

_LINE = r"(?P<codice>\d{6}) (?P<nome>.*?) +(?P<posti>\d+)"


@dataclass
class Case:
    write: Callable[[pd.DataFrame], bytes]
    rows: int
    """Of the larger table."""
    library: str
    call: Callable[[Path], object]
    keys: dict[str, Any] = field(default_factory=dict)


def _read_saved(path: Path) -> object:
    options = csv.ParseOptions(delimiter=";", invalid_row_handler=lambda _: "skip")
    return csv.read_csv(path, csv.ReadOptions(skip_rows=2, encoding="cp1252"), options)


def _read_sheet(path: Path) -> object:
    return CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()


def _read_members(path: Path) -> object:
    with zipfile.ZipFile(path) as archive:
        return [csv.read_csv(archive.open(name)) for name in archive.namelist()]


def _read_page(path: Path) -> object:
    return BeautifulSoup(path.read_bytes(), "lxml", from_encoding="utf-8")


def _load_json(path: Path) -> object:
    return json.loads(path.read_bytes())


def _read_map(path: Path) -> object:
    return pyogrio.read_dataframe(path).to_crs(4326)


def _read_ruled(path: Path) -> object:
    return [page.extract_tables() for page in pdfplumber.open(path).pages]


def _read_letters(path: Path) -> object:
    texts = (page.get_textpage() for page in pypdfium2.PdfDocument(path))
    return [text.get_charbox(n) for text in texts for n in range(text.count_chars())]


# The libraries go by a file's name, and each case's ends in its extension.
CASES = {
    "plain.csv": Case(inputs.write_csv, 200_000, "pyarrow", csv.read_csv),
    "windows-with-notes.csv": Case(inputs.write_saved_csv, 200_000, "pyarrow", _read_saved),
    "csv.gz": Case(inputs.write_gzip, 100_000, "pyarrow", csv.read_csv),
    "csv.zip": Case(inputs.write_zip, 100_000, "pyarrow", _read_members),
    "fixed-width.txt": Case(
        inputs.write_fixed_width,
        100_000,
        "re",
        lambda path: re.findall(_LINE, path.read_text()),
        {"pattern": _LINE},
    ),
    "sheet.xlsx": Case(inputs.write_xlsx, 30_000, "calamine", _read_sheet),
    "sheet.ods": Case(inputs.write_ods, 30_000, "calamine", _read_sheet),
    "flat.json": Case(inputs.write_json, 50_000, "json", _load_json),
    "nested.json": Case(inputs.write_nested_json, 50_000, "json", _load_json),
    "sdmx.xml": Case(inputs.write_sdmx, 50_000, "lxml", lxml.etree.parse),
    "page.html": Case(inputs.write_html, 10_000, "BeautifulSoup", _read_page),
    "table.parquet": Case(inputs.write_parquet, 200_000, "pyarrow", parquet.read_table),
    "map.geojson": Case(inputs.write_geojson, 20_000, "pyogrio", _read_map),
    "shapefile.zip": Case(inputs.write_shapefile, 20_000, "pyogrio", _read_map),
    "gtfs.zip": Case(inputs.write_gtfs, 100_000, "pyarrow", _read_members),
    "ruled.pdf": Case(inputs.write_pdf, 1_000, "pdfplumber", _read_ruled),
    "positions.pdf": Case(
        inputs.write_pdf, 5_000, "PDFium", _read_letters, {"positions": inputs.PDF_EDGES}
    ),
}


def measure(bench: Bench) -> Iterator[Row]:
    for name, case in CASES.items():
        small, large = (bench.folder / f"{size}-{name}" for size in ("small", "large"))
        small.write_bytes(case.write(inputs.make_table(case.rows // 10)))
        large.write_bytes(case.write(inputs.make_table(case.rows)))
        yield compare(name, small, large)


def compare(name: str, small: Path, large: Path) -> Row:
    case, processes = CASES[name], multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload([__name__])
    with processes.Pool(1) as pool:  # A process of its own has a peak of its own.
        small_s, large_s, added_mb, library_s = pool.apply(_time_reads, (name, small, large))
    return (
        f"read {name}, {case.rows:,} rows, {large.stat().st_size / 1e6:.1f} MB",
        f"{large_s:.2f} s and {added_mb:.0f} MB more than for a tenth, which takes {small_s:.3f} s",
        f"{case.library} alone takes {library_s:.2f} s",
    )


def _time_reads(name: str, small: Path, large: Path) -> tuple[float, float, float, float]:
    def read(path: Path) -> None:
        table = read_table(path, name, ReadSpec(**CASES[name].keys), [["codice", "stop_id"]])
        assert len(table.cells) >= 100
        assert all(row.outcome != "rejected" for row in table.left_out)

    read(small)  # It pays for the imports.
    small_s, small_mb = time_call(lambda: read(small)), _read_peak_mb()
    large_s, large_mb = time_call(lambda: read(large)), _read_peak_mb()
    return small_s, large_s, large_mb - small_mb, time_call(lambda: CASES[name].call(large))


def _read_peak_mb() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
