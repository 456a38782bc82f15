"""Whole tables to and from PostgreSQL."""

from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.csv
from psycopg import sql

from mapslake.db.connection import Connection

_ROWS_PER_CHUNK = 100_000


def copy_into(db: Connection, table: str, rows: pd.DataFrame | pa.Table) -> None:
    """Append rows to `schema.table`, by column name. Geometry travels as hex EWKB text."""
    if isinstance(rows, pd.DataFrame):
        rows = pa.Table.from_pandas(rows, preserve_index=False)
    statement = sql.SQL("COPY {} ({}) FROM STDIN (FORMAT csv)").format(
        sql.Identifier(*table.split(".")),
        sql.SQL(", ").join(map(sql.Identifier, rows.column_names)),
    )
    options = pyarrow.csv.WriteOptions(include_header=False)
    with db.cursor() as cursor, cursor.copy(statement) as copy:
        for chunk in rows.to_batches(_ROWS_PER_CHUNK):
            text = pa.BufferOutputStream()
            pyarrow.csv.write_csv(chunk, text, options)
            copy.write(memoryview(text.getvalue()).cast("B"))


def read_frame(db: Connection, query: Any, parameters: Any = None) -> pd.DataFrame:
    cursor = db.execute(query, parameters)
    return pd.DataFrame(cursor.fetchall(), columns=[c.name for c in cursor.description or ()])
