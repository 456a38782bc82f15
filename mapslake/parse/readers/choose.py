"""Choosing, among the tables of a file, the one that a spec describes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from runpy import run_path

from mapslake.errors import SpecError, suggest_nearest
from mapslake.parse.readers.formats import read_source
from mapslake.parse.readers.names import Wanted
from mapslake.parse.readers.source import Source
from mapslake.parse.readers.stack import stack_tables
from mapslake.parse.readers.table import Table
from mapslake.registry.reading import ReadSpec, find_parser
from mapslake.settings import Settings


def read_table(
    path: Path,
    name: str,
    read: ReadSpec,
    wanted: Wanted = (),
    *,
    registries: Sequence[Path] | None = None,
) -> Table:
    """Return the table that has most of the wanted columns, or the largest if none has any.

    `name` is the file's name for messages. A source's own parser is sought beside `registries`,
    by default those of the environment.
    """
    source = Source(name, lambda: path.open("rb"), read, wanted)
    if read.parser:
        parser = find_parser(read.parser, registries or Settings.from_environment().registries)
        return _fill_down(source, _run_parser(parser, source))
    if not read.stack:
        return _fill_down(source, _choose(source, _read_all(source)))
    tables = list(_read_all(source))
    most = max(table.count_found(wanted) for table in tables)
    # A part may lack a column that other years have; a legend or a readme lacks most of them.
    parts = [_fill_down(source, t) for t in tables if 2 * t.count_found(wanted) >= most]
    return stack_tables(name, parts, wanted)


def list_tables(path: Path, name: str, read: ReadSpec | None = None) -> list[Table]:
    """Return every table of a file. Each one's `location` has the `read` keys that choose it."""
    return list(_read_all(Source(name, lambda: path.open("rb"), read or ReadSpec())))


def _read_all(source: Source) -> Iterator[Table]:
    is_empty = True
    for table in read_source(source):
        if len(table.cells.columns):
            is_empty = False
            places = (f"{key} {place!r}" for key, place in table.location.items() if place != ".")
            yield replace(table, name=", ".join([source.name, *places]))
    if is_empty:
        which = (
            f"table {source.read.table}. Check `read.table`, and"
            if source.read.table
            else "table. Check"
        )
        raise source.error(f"it holds no {which} that it is the right file.")


def _choose(source: Source, tables: Iterable[Table]) -> Table:
    best: list[Table] = []
    top = (-1, False)
    for table in tables:
        rank = table.count_found(source.wanted), len(table.cells) + len(table.left_out) > 0
        if rank > top:
            best, top = [table], rank
        elif rank == top and not rank[0]:
            best = [max(best[0], table, key=lambda table: table.cells.size)]
        elif rank == top and not any(_adds_nothing(table, other) for other in best):
            best.append(table)
    if len(best) > 1:
        key = next(
            (k for k, place in best[0].location.items() if place != best[1].location.get(k)),
            "member",
        )
        places = ", ".join(map(repr, dict.fromkeys(t.location.get(key) for t in best[:20])))
        raise source.error(
            f"{len(best)} tables have {top[0]} of the {len(source.wanted)} columns sought. "
            f"Set `read.{key}` to one of {places}, or `read.stack: true` to read them all."
        )
    return best[0]


def _adds_nothing(table: Table, other: Table) -> bool:
    """Say whether a table is a copy of another, or JSON records that only inherit its columns."""
    path, outer = table.location.get("records"), other.location.get("records")
    is_same_file = table.location.get("member") == other.location.get("member")
    if path and outer and is_same_file and (outer == "." or path.startswith(f"{outer}.")):
        return True
    return table.cells.equals(other.cells)


def _fill_down(source: Source, table: Table) -> Table:
    for header in source.read.fill_down:
        column = table.find_column(header)
        if column is None:
            nearest = suggest_nearest(header, table.cells.columns)
            raise source.error(f"`read.fill_down` names {header!r}, which is no column.{nearest}")
        table.cells[column] = table.cells[column].replace("", None).ffill().fillna("").astype("str")
    return table


def _run_parser(path: Path, source: Source) -> Table:
    read = run_path(str(path)).get("read")
    table = read(source) if read else None
    if not isinstance(table, Table):
        raise SpecError(f"{path} must define `read(source)`, which returns a Table.")
    return replace(table, name=table.name or source.name)
