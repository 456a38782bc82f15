"""Parquet, and GeoParquet."""

from collections.abc import Iterator

import pyarrow as pa
from pyarrow.parquet import ParquetFile

from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import Table
from mapslake.parse.readers.typed import make_table, write_arrow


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
        yield make_table(table.column_names, map(write_arrow, table.columns))
