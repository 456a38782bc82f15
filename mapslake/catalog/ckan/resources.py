"""The files of a package."""

import csv
import hashlib
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from mapslake.catalog.ckan.package import Package
from mapslake.catalog.releases.files import read_file
from mapslake.formulas import DEFUSED, FORMULA
from mapslake.storage import Storage

PREVIEW_ROWS = 200


@dataclass(frozen=True)
class Resource:
    role: str
    name: str
    description: str
    file_name: str
    format: str
    sha256: str
    read: Callable[[], bytes]


def list_resources(storage: Storage, package: Package) -> dict[str, Resource]:
    """The largest comes first: if CKAN refuses it, CKAN has replaced no other."""
    release = package.approval.release
    table, size = release.table, f"{release.row_count:,} rows of release {release.short_hash}"

    def frozen(extension: str, format_name: str, description: str) -> Resource:
        return Resource(
            *(extension, f"Data ({format_name})", description, f"{table}.{extension}", format_name),
            sha256=release.checksums[extension],
            read=partial(read_file, storage, release, extension),
        )

    def made(role: str, description: str, content: bytes) -> Resource:
        return Resource(
            *(role, role.capitalize(), description, f"{table}_{role}.csv", "CSV"),
            sha256=hashlib.sha256(content).hexdigest(),
            read=lambda: content,
        )

    # The preview is a resource of its own, so that nobody takes a part for the whole.
    shown = min(PREVIEW_ROWS, release.row_count)
    resources = [
        frozen("csv", "CSV", f"All {size}. UTF-8, commas, decimal points."),
        frozen("parquet", "Parquet", f"All {size}, with their types."),
        made("codebook", "Each column's meaning, unit and rule.", _write_codebook(package)),
        made("provenance", "The publishers' files behind each period.", _write_sources(package)),
        made("preview", f"The first {shown:,} of the {size}.", _write_preview(storage, package)),
    ]
    return {resource.role: resource for resource in resources}


def _write_codebook(package: Package) -> bytes:
    header = ("column", "type", "description", "unit", "rule_for_mergers", "breaks")
    rows = [
        (c.name, c.sql_type, package.descriptions[c.name], c.note.unit, c.note.rule, c.note.breaks)
        for c in package.approval.release.columns
    ]
    return _write_csv([header, *map(_defuse, rows)])


def _write_sources(package: Package) -> bytes:
    header = ("dataset", "period", "file", "url", "sha256", "acquired")
    rows = [
        (e.dataset, e.period, file.name, file.url or "", file.sha256, str(e.acquired_at.date()))
        for e in package.approval.release.editions
        for file in e.files
    ]
    return _write_csv([header, *map(_defuse, rows)])


def _write_preview(storage: Storage, package: Package) -> bytes:
    content = io.BytesIO(read_file(storage, package.approval.release, "csv"))
    csv.field_size_limit(2**31 - 1)  # A boundary is a long text.
    rows = csv.reader(io.TextIOWrapper(content, encoding="utf-8", newline=""))
    return _write_csv(islice(rows, PREVIEW_ROWS + 1))


def _defuse(row: Sequence[str]) -> list[str]:
    return [re.sub(FORMULA, DEFUSED, text) for text in row]


def _write_csv(rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()
