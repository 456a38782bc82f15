"""A gold table in memory, with its own types."""

import pyarrow as pa
import pyarrow.csv
from psycopg import sql

from mapslake.db.connection import Connection
from mapslake.errors import MapslakeError
from mapslake.gold.table import read_columns

ARROW_TYPES = {
    **dict.fromkeys(["smallint", "integer", "bigint"], pa.int64()),
    **dict.fromkeys(["real", "double precision", "numeric"], pa.float64()),
    "boolean": pa.bool_(),
    "date": pa.date32(),
    "timestamp with time zone": pa.timestamp("us", "UTC"),
}


def read_gold_table(db: Connection, name: str) -> pa.Table:
    """Return `gold.<name>` in a stable order. Other types come as text, geometry as hex EWKB."""
    columns = read_columns(db, name)
    if not columns:
        raise MapslakeError(f"There is no table gold.{name}. Load it with `mapslake run {name}`.")
    query = sql.SQL("COPY (SELECT * FROM gold.{}) TO STDOUT (FORMAT csv, HEADER)")
    text = bytearray()
    with db.cursor() as cursor, cursor.copy(query.format(sql.Identifier(name))) as copy:
        for row in copy:
            text += row
    options = pyarrow.csv.ConvertOptions(
        column_types={column: ARROW_TYPES.get(of, pa.string()) for column, of in columns.items()},
        null_values=[""],
        true_values=["t"],
        false_values=["f"],
        strings_can_be_null=True,
        quoted_strings_can_be_null=False,
    )
    lines = pyarrow.csv.ParseOptions(newlines_in_values=True, ignore_empty_lines=False)
    table = pyarrow.csv.read_csv(pa.py_buffer(text), parse_options=lines, convert_options=options)
    return table.sort_by([(column, "ascending") for column in columns])
