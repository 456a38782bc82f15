"""Writes a gold table as CSV and Parquet.

PostgreSQL writes the CSV, sorted by every column in byte order, so its bytes depend on the figures
alone: not on the order of rows, the server's locale or a Python library.
"""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet
from psycopg import sql

from mapslake.catalog.releases.model import Column
from mapslake.db.connection import Connection
from mapslake.formulas import FORMULA, FORMULA_STARTS
from mapslake.research import tables

# Any other type, an instant too, travels as text.
ARROW_TYPES = {name: of for name, of in tables.ARROW_TYPES.items() if not pa.types.is_timestamp(of)}
_EXPRESSIONS = {
    "real": "{0}::text::float8 + 0",
    "double precision": "{0} + 0",  # Turns -0 into 0.
    "numeric": "trim_scale({0})",
    "boolean": "{0}::text",
    "geometry": "ST_AsText({0})",
}
# Testing the first letter spares most cells the slower pattern.
_SAFE_TEXT = (
    "CASE WHEN ascii({0}::text) IN ({1}) AND {0}::text ~ {2}"
    " THEN '''' || {0}::text ELSE {0}::text END"
)


def write_csv(
    db: Connection, table: str, columns: Sequence[Column], path: Path, *, is_safe: bool = True
) -> int:
    """Return the number of rows. Call within a transaction."""
    db.execute("SET LOCAL extra_float_digits = 1; SET LOCAL timezone = 'UTC'")
    statement = sql.SQL("COPY (SELECT {} FROM gold.{} ORDER BY {}) TO STDOUT (FORMAT csv, HEADER)")
    statement_for_table = statement.format(
        sql.SQL(", ").join(_select(column, is_safe) for column in columns),
        sql.Identifier(table),
        sql.SQL(", ").join(range(1, len(columns) + 1)),
    )
    with db.cursor() as cursor, path.open("wb") as file:
        with cursor.copy(statement_for_table) as copy:
            file.writelines(copy)
        return cursor.rowcount


def write_parquet(db: Connection, table: str, columns: Sequence[Column], path: Path) -> None:
    """No spreadsheet runs Parquet's text, so it stays as it is in gold."""
    plain = path.with_suffix(".plain")
    write_csv(db, table, columns, plain, is_safe=False)
    reader = pyarrow.csv.open_csv(
        plain,
        pyarrow.csv.ReadOptions(block_size=2**25),
        pyarrow.csv.ParseOptions(newlines_in_values=True, ignore_empty_lines=False),
        pyarrow.csv.ConvertOptions(
            column_types={c.name: ARROW_TYPES.get(c.sql_type, pa.string()) for c in columns},
            null_values=[""],
            strings_can_be_null=True,
            quoted_strings_can_be_null=False,
        ),
    )
    with reader, pyarrow.parquet.ParquetWriter(path, reader.schema, compression="zstd") as writer:
        for rows in reader:
            writer.write_batch(rows)


def _select(column: Column, is_safe: bool) -> sql.Composed:
    text = _SAFE_TEXT if is_safe else "{0}::text"
    is_text = column.sql_type not in ARROW_TYPES
    template = _EXPRESSIONS.get(column.sql_type, text if is_text else "{0}")
    if is_text or column.sql_type == "boolean":
        template = f'({template}) COLLATE "C"'
    starts = sql.SQL(", ").join(map(ord, FORMULA_STARTS))
    return sql.SQL(template + " AS {0}").format(sql.Identifier(column.name), starts, FORMULA)
