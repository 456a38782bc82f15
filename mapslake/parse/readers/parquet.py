"""Parquet, and GeoParquet."""

from collections.abc import Iterator

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.parquet import ParquetFile

from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import Table
from mapslake.parse.readers.typed import Written, make_table, write_column


def read_parquet(source: Source) -> Iterator[Table]:
    data = pa.py_buffer(source.read_bytes())
    file = ParquetFile(data)
    source.check_size(file.metadata.num_rows, file.metadata.num_columns)
    if b"geo" in (file.metadata.metadata or {}):
        import geopandas

        from mapslake.parse.readers.maps import tabulate_frame

        yield tabulate_frame(source, geopandas.read_parquet(pa.BufferReader(data)))
    else:
        table = file.read()
        yield make_table(table.column_names, map(_write, table.columns))


def _write(column: pa.ChunkedArray) -> Written:
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    is_number = pa.types.is_integer(column.type) or pa.types.is_floating(column.type)
    if not is_number and column.type not in (pa.string(), pa.large_string()):
        return write_column(column.to_pylist())
    is_null = column.is_null(nan_is_null=True)
    text = pc.utf8_trim_whitespace(pc.if_else(is_null, "", column.cast(pa.large_string())))
    if is_number and pc.any(pc.match_substring(text, "e")).as_py():
        return write_column(column.to_pylist())
    return pd.array(text, dtype="str"), ~is_null.to_numpy() & is_number
