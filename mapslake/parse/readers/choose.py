"""Choosing, among the tables of a file, the one that a spec describes."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path


from mapslake.parse.readers.formats import read_source
from mapslake.parse.readers.names import Wanted
from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import Table
from mapslake.registry.reading import ReadSpec


def read_table(path: Path, name: str, read: ReadSpec, wanted: Wanted = ()) -> Table:
    """Return the table with most of the wanted columns, or the largest if none has any."""
    source = Source(name, lambda: path.open("rb"), read, wanted)
    best: list[Table] = []
    for table in _read_all(source):
        lead = table.count_found(wanted) - (best[0].count_found(wanted) if best else -1)
        best = [table] if lead > 0 else [*best, table] if lead == 0 else best
    if not best:
        raise source.error("it holds no table. Check that the right file was downloaded.")
    if len(best) > 1 and best[0].count_found(wanted):
        raise source.error("several tables fit equally. Set `read.sheet` or `read.member`.")
    return max(best, key=lambda table: table.cells.size)


def list_tables(path: Path, name: str, read: ReadSpec | None = None) -> list[Table]:
    """Return every table of a file. Each one's `location` has the keys that choose it."""
    return list(_read_all(Source(name, lambda: path.open("rb"), read or ReadSpec())))


def _read_all(source: Source) -> Iterator[Table]:
    for table in read_source(source):
        places = (f"{key} {place!r}" for key, place in table.location.items())
        yield replace(table, name=", ".join([source.name, *places]))
