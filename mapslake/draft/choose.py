"""Chooses the table of a file that says most about territories."""

from dataclasses import dataclass
from pathlib import Path

from mapslake.errors import FileError
from mapslake.parse.infer.keys import Keys, find_keys
from mapslake.parse.readers import Table, list_tables
from mapslake.territories.history import History


@dataclass
class Choice:
    table: Table
    keys: Keys
    has_siblings: bool
    """The file has other tables, so the spec must say which one it reads."""
    others: list[str]
    """The other tables that are about territories."""


def choose_table(history: History, path: Path, name: str, sought: str | None) -> Choice:
    """Take the first of the tables with the most territories, unless one is sought by name."""
    tables = list_tables(path, name)
    named = [table for table in tables if sought is None or _is_called(table, sought)]
    if not named:
        places = ", ".join(repr(_locate(table)) for table in tables[:50])
        raise FileError(f"{name} has no table {sought!r}. It has {places}.")
    keyed = [(table, keys) for table in named if (keys := find_keys(history, table))]
    if not keyed:
        largest = max(named, key=lambda table: table.cells.size)
        raise FileError(
            f"{largest.name}: no column of its {len(largest.cells):,} rows holds the codes or "
            "names of comuni, provinces or regions, or coordinates. The columns are "
            f"{', '.join(map(repr, largest.cells.columns[:12]))}. Check that it is the right "
            "file; if it is, write its spec by hand."
        )
    most = max(keys.count for _, keys in keyed)
    table, keys = next(pair for pair in keyed if pair[1].count >= 0.9 * most)
    others = [_locate(other) for other, _ in keyed if other is not table]
    return Choice(table, keys, len(tables) > 1, others)


def _locate(table: Table) -> str:
    return " ".join(table.location.values())


def _is_called(table: Table, sought: str) -> bool:
    places = (_locate(table), *table.location.values())
    return sought.strip().casefold() in (place.strip().casefold() for place in places)
