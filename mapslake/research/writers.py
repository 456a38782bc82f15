"""Tables to files, by extension. A file appears whole or not at all, and text stays text."""

import csv
import io
import json
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import yaml

from mapslake.db.connection import Connection
from mapslake.errors import MapslakeError
from mapslake.formulas import DEFUSED, FORMULA
from mapslake.research.places import add_geometry
from mapslake.research.result import Result

Codebook = dict[str, Any]

MAX_SHEET_ROWS, MAX_SHEET_COLUMNS, MAX_SHEET_TEXT = 1_048_575, 16_384, 32_767
_STATA_NAME_LENGTH, _STATA_LABEL_LENGTH = 32, 80


def check_output(path: Path) -> None:
    """Refuse a path that cannot be written, before any work is done."""
    if path.suffix.lower() not in WRITERS:
        raise MapslakeError(f"{path}: the name must end in one of {', '.join(WRITERS)}.")
    if not path.parent.is_dir() or path.is_dir():
        raise MapslakeError(f"{path}: name a file in a folder that exists.")


def write_result(db: Connection, result: Result, path: Path) -> Path:
    """Write the table, and its codebook beside it. Return the codebook's path."""
    check_output(path)
    table, suffix = result.table, path.suffix.lower()
    if suffix == ".gpkg":
        table = add_geometry(db, table, result.places)
    book = path.with_name(f"{path.name}.codebook.json")
    with write_atomically(book) as book_draft, write_atomically(path) as draft:
        write_json(result.codebook, book_draft)
        WRITERS[suffix](table, draft, result.codebook)
    return book


@contextmanager
def write_atomically(path: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".mapslake-") as folder:
        draft = Path(folder) / path.name
        yield draft
        draft.replace(path)


def write_json(content: Any, path: Path) -> None:
    path.write_text(json.dumps(content, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def write_csv(table: pd.DataFrame | pa.Table, file: IO[bytes]) -> None:
    """UTF-8, commas and decimal points. Text that a spreadsheet would run gets an apostrophe."""
    table = _to_arrow(table)
    columns, needs_quotes = [], False
    for column in table.columns:
        if pa.types.is_string(column.type) or pa.types.is_large_string(column.type):
            distinct = pc.unique(column)
            needs_quotes |= bool(pc.any(pc.match_substring_regex(distinct, '[",\r\n]')).as_py())
            column = column if _defuse(distinct).equals(distinct) else _defuse(column)
        columns.append(column)
    header = io.StringIO()
    names = _defuse(pa.array(table.column_names)).to_pylist()
    csv.writer(header, lineterminator="\n").writerow(names)
    file.write(header.getvalue().encode())
    # Arrow quotes all text or none.
    quoting = "needed" if needs_quotes else "none"
    options = pyarrow.csv.WriteOptions(include_header=False, quoting_style=quoting)
    pyarrow.csv.write_csv(pa.table(columns, names=table.column_names), file, options)


def write_parquet(
    table: pd.DataFrame | pa.Table, path: Path | IO[bytes], codebook: Codebook | None = None
) -> None:
    import pyarrow.parquet

    table = _to_arrow(table)
    own = {b"mapslake": json.dumps(codebook).encode()} if codebook else {}
    table = table.replace_schema_metadata((table.schema.metadata or {}) | own)
    pyarrow.parquet.write_table(table, path, compression="zstd")


def write_xlsx(table: pd.DataFrame, path: Path, codebook: Codebook) -> None:
    from xlsxwriter import Workbook

    if len(table) > MAX_SHEET_ROWS or len(table.columns) > MAX_SHEET_COLUMNS:
        raise MapslakeError(
            f"A sheet holds {MAX_SHEET_ROWS:,} rows and {MAX_SHEET_COLUMNS:,} columns, and this "
            f"table has {len(table):,} and {len(table.columns):,}. Write .csv or .parquet."
        )
    with Workbook(path, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet("data")
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(table.columns) - 1, 18)

        def write_text(row: int, column: int, text: object) -> None:
            if sheet.write_string(row, column, str(text)):
                raise MapslakeError(
                    f"Row {row} has a text of over {MAX_SHEET_TEXT:,} characters, which a sheet "
                    "cannot hold. Write .csv or .parquet."
                )

        by_type = {bool: sheet.write_boolean, int: sheet.write_number, float: sheet.write_number}
        for column, name in enumerate(table.columns):
            write_text(0, column, name)
        columns = (column.to_pylist() for column in _to_arrow(table).columns)
        for row, cells in enumerate(zip(*columns, strict=True), 1):
            for column, cell in enumerate(cells):
                if cell is not None:
                    by_type.get(type(cell), write_text)(row, column, cell)
        notes = workbook.add_worksheet("codebook")
        text = yaml.safe_dump(json.loads(json.dumps(codebook)), sort_keys=False, allow_unicode=True)
        for row, line in enumerate(text.splitlines()):
            notes.write_string(row, 0, line)


def write_stata(table: pd.DataFrame, path: Path, codebook: Codebook) -> None:
    """A name that Stata refuses is cut and numbered. Its label starts with the whole name."""
    about = {v["column"]: (v["label"], v["unit"]) for v in codebook["variables"]}
    columns: dict[str, pd.Series] = {}
    labels = {}
    for position, (header, values) in enumerate(table.items(), 1):
        name = re.sub(r"^(?=\d)|\W", "_", header, flags=re.ASCII)
        if len(name) > _STATA_NAME_LENGTH or (name != header and name in {*table, *columns}):
            name = f"{name[: _STATA_NAME_LENGTH - 13]}_{position}"
            name += "_status" * header.endswith("_status")
        if values.dtype in ("Int64", "boolean"):
            values = values.astype("Float64").astype(float)
        columns[name] = values.fillna("").astype(object) if values.dtype == "str" else values
        parts = [header if name != header else None, *about.get(header, ())]
        labels[name] = ", ".join(filter(None, parts))[:_STATA_LABEL_LENGTH]
    pd.DataFrame(columns).to_stata(path, write_index=False, version=118, variable_labels=labels)


def write_geopackage(table: Any, path: Path, codebook: Codebook) -> None:
    """`table` is a GeoDataFrame."""
    metadata = {"DESCRIPTION": codebook.get("citation", "")}
    # Under its default name, `fid`, the key would take over a user's column of that name.
    table.to_file(path, driver="GPKG", layer="data", layer_metadata=metadata, FID="_row")


def _write_csv_file(table: pd.DataFrame, path: Path, codebook: Codebook) -> None:
    with path.open("wb") as file:
        write_csv(table, file)


def _to_arrow(table: pd.DataFrame | pa.Table) -> pa.Table:
    if isinstance(table, pa.Table):
        return table
    return pa.Table.from_pandas(table, preserve_index=False, nthreads=1)


def _defuse(texts: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(texts, FORMULA, DEFUSED)


WRITERS: dict[str, Callable[[Any, Path, Codebook], None]] = {
    ".csv": _write_csv_file,
    ".xlsx": write_xlsx,
    ".parquet": write_parquet,
    ".gpkg": write_geopackage,
    ".dta": write_stata,
}
