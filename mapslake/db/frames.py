"""Whole tables to and from PostgreSQL."""

from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.csv
from psycopg import sql
from psycopg.copy import QueuedLibpqWriter

from mapslake.db.connection import Connection

_CELLS_PER_CHUNK = 200_000


def copy_into(db: Connection, table: str, rows: pd.DataFrame | pa.Table) -> None:
    """Append rows to `schema.table`, by column name. Geometry travels as hex EWKB text."""
    if isinstance(rows, pd.DataFrame):
        rows = pa.Table.from_pandas(rows, preserve_index=False)
    statement = sql.SQL("COPY {} ({}) FROM STDIN (FORMAT csv)").format(
        sql.Identifier(*table.split(".")),
        sql.SQL(", ").join(map(sql.Identifier, rows.column_names)),
    )
    options = pyarrow.csv.WriteOptions(include_header=False)
    # A thread sends each chunk, so the server works while the next is written.
    with db.cursor() as cursor, cursor.copy(statement, writer=QueuedLibpqWriter(cursor)) as copy:
        for chunk in rows.to_batches(_CELLS_PER_CHUNK // rows.num_columns):
            text = pa.BufferOutputStream()
            pyarrow.csv.write_csv(chunk, text, options)
            copy.write(memoryview(text.getvalue()).cast("B"))


def read_frame(db: Connection, query: Any, parameters: Any = None) -> pd.DataFrame:
    cursor = db.execute(query, parameters)
    return pd.DataFrame(cursor.fetchall(), columns=[c.name for c in cursor.description or ()])
