"""From a file in any format to a table of text cells."""

from mapslake.parse.readers.choose import list_tables, read_table
from mapslake.parse.readers.table import LeftOut, Table

__all__ = ["LeftOut", "Table", "list_tables", "read_table"]
