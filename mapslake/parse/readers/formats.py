"""Telling a file's format from its content. Each reader is imported only when it is needed."""

import re
import zlib
from collections.abc import Callable, Iterator
from importlib import import_module
from zipfile import BadZipFile

from mapslake.errors import MapslakeError
from mapslake.parse.readers.source import Source, UnknownFormatError
from mapslake.parse.readers.table import Table

Reader = Callable[[Source], Iterator[Table]]

_BINARY = {
    b"PK\x03\x04": "archives.read_zip",
    b"PK\x05\x06": "archives.read_zip",
    b"\x1f\x8b": "archives.read_gzip",
    b"\xd0\xcf\x11\xe0": "workbook.read_workbook",
    b"PAR1": "parquet.read_parquet",
    b"%PDF-": "pdf.read_pdf",
}
_TEXT = {
    rb'\{\s*["}]|\[\s*(?:[\[{"]|\]\s*$)': "json_records.read_json",
    rb"(?is)<.*<Workbook\b.*office:spreadsheet": "xml_tables.read_xml_workbook",
    rb"(?is)(?=<).*<(?:!doctype html|html|body|table)\b": "html_tables.read_html",
    rb"(?is)<.*sdmx\.org/resources": "xml_tables.read_sdmx",
    rb"(?i)<(?:!--|(?:div|p|br|meta|style|h\d)\b)": "html_tables.read_html",
}
_UNKNOWN = (
    "it is not in a format that mapslake reads: CSV, Excel, ODS, JSON, HTML, SDMX, PDF, Parquet, "
    "GTFS or a zipped shapefile. Convert it; if it is text, set `read.encoding`."
)


def read_source(source: Source) -> Iterator[Table]:
    """Yield every table of a file that the `read` keys allow."""
    try:
        yield from choose_reader(source)(source)
    except MapslakeError:
        raise
    except Exception as error:
        if not _is_damage(error):
            raise
        raise source.error(f"it is damaged or cut short ({error}). Download it again.") from error


def choose_reader(source: Source) -> Reader:
    start = source.read_bytes(8192)
    if not start:
        raise UnknownFormatError(f"{source.name}: it is empty. Download it again.")
    text = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    names = [name for mark, name in _BINARY.items() if start.lstrip().startswith(mark)]
    names += [name for pattern, name in _TEXT.items() if re.match(pattern, text)]
    is_wide_text = source.read.encoding or start.startswith((b"\xff\xfe", b"\xfe\xff"))
    is_binary = start.rstrip(b"\0").count(b"\0") > 2 and not is_wide_text
    if not names and (is_binary or text.startswith(b"<?xml")):
        raise UnknownFormatError(f"{source.name}: {_UNKNOWN}")
    names.append("lines.read_lines" if source.read.pattern else "delimited.read_delimited")
    module, function = names[0].split(".")
    reader: Reader = getattr(import_module(f"{__package__}.{module}"), function)
    return reader


def _is_damage(error: Exception) -> bool:
    """Say whether a library refused the bytes. Each has errors of its own for that."""
    library = type(error).__module__.split(".")[0]
    libraries = (
        "python_calamine",
        "pyarrow",
        "pdfplumber",
        "pdfminer",
        "pypdfium2",
        "lxml",
        "gzip",
    )
    return library in libraries or isinstance(
        error, BadZipFile | EOFError | zlib.error | ValueError | RecursionError
    )
