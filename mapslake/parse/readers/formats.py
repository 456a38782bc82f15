"""Telling a file's format from its content, and opening archives."""

import gzip
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from mapslake.parse.readers.delimited import read_delimited
from mapslake.parse.readers.json_records import read_json
from mapslake.parse.readers.maps import read_map
from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import Table
from mapslake.parse.readers.workbook import read_workbook


def read_source(source: Source) -> Iterator[Table]:
    start = source.read_bytes(1024)
    if start.startswith(b"\x1f\x8b"):
        yield from read_source(replace(source, open=lambda: gzip.open(source.open())))
    elif start.startswith(b"\xd0\xcf"):
        yield from read_workbook(source)
    elif start.startswith(b"PK"):
        with source.open() as stream, zipfile.ZipFile(stream) as archive:
            names = [name for name in archive.namelist() if not name.endswith("/")]
            if {"[Content_Types].xml", "content.xml"} & set(names):
                yield from read_workbook(source)
                return
            for name in source.select("member", names):
                for table in read_source(replace(source, open=partial(archive.open, name))):
                    yield replace(table, location={"member": name, **table.location})
    elif start.lstrip(b"\xef\xbb\xbf \r\n\t").startswith((b"{", b"[")):
        yield from read_json(source)
    else:
        yield from read_delimited(source)
