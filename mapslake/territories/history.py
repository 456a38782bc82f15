"""Territories through time, in memory: what reconciliation and resolution ask about."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np
import pandas as pd

from mapslake.db.connection import Connection, fetch_value
from mapslake.errors import MapslakeError
from mapslake.territories.version import find_territories_version

FIRST_DAY = date(1991, 10, 20)
OPEN_END = date(9999, 12, 31)
CODE_SCHEMES = ("istat", "sll2011", "sll2021", "slo")
"""A territory is in force while it has a code in one of these schemes."""


@dataclass(frozen=True, order=True)
class Change:
    """Land passing from one comune to another."""

    on_date: date
    predecessor_id: int
    successor_id: int
    kind: str


class History:
    """Each table is read on first use. Dates in frames are datetime64; an open end is OPEN_END."""

    def __init__(self, db: Connection) -> None:
        self.db = db
        self._areas: dict[tuple[str, int], pd.Series] = {}

    @cached_property
    def territories(self) -> pd.DataFrame:
        """`type_code`, `label`, `valid_from`, `valid_to`, indexed by id."""
        return self._read("territories", "id", "type_code", "label").set_index("id")

    @cached_property
    def identifiers(self) -> pd.DataFrame:
        """`territory_id`, `scheme`, `identifier`, `valid_from`, `valid_to`, `type_code`."""
        table = self._read("territory_identifiers", "territory_id", "scheme", "identifier")
        return table.join(self.territories["type_code"], on="territory_id")

    @cached_property
    def names(self) -> pd.DataFrame:
        """`territory_id`, `name`, `name_type`, `valid_from`, `valid_to`."""
        return self._read("territory_names", "territory_id", "name", "name_type")

    @cached_property
    def containments(self) -> pd.DataFrame:
        """`member_id`, `container_id`, `valid_from`, `valid_to`, the container's `type_code`."""
        table = self._read("territory_containments", "member_id", "container_id")
        return table.join(self.territories["type_code"], on="container_id")

    @cached_property
    def changes(self) -> list[Change]:
        """Mergers, incorporations and splits, oldest first."""
        rows = self.db.execute(
            "SELECT event_date, predecessor_id, successor_id, relationship_type"
            " FROM silver.territory_relationships WHERE relationship_type <> 'transfer'"
        )
        return sorted(Change(*row) for row in rows)

    @cached_property
    def codes(self) -> pd.DataFrame:
        """The `identifiers` that make a territory be in force, each with its `level`."""
        codes = self.identifiers[self.identifiers["scheme"].isin(CODE_SCHEMES)]
        return codes.assign(
            level=codes["type_code"].where(codes["scheme"] == "istat", codes["scheme"])
        )

    def list_in_force(self, level: str, on_date: date) -> pd.Index:
        """Return the ids of a level's territories on a date."""
        codes = self.codes[self.codes["level"] == level]
        if level not in CODE_SCHEMES:  # An edition of functional areas applies to any date.
            codes = in_force(codes, on_date)
        return pd.Index(codes["territory_id"].unique())

    def describe(self, ids: pd.Index, on_date: date) -> pd.DataFrame:
        """Return `codice_istat` and `denominazione` by id, on the date or else the nearest one."""
        official = self.names[self.names["name_type"] == "official"]
        return pd.DataFrame(
            {
                "codice_istat": _pick_nearest(self.codes, on_date)["identifier"].reindex(ids),
                "denominazione": _pick_nearest(official, on_date)["name"].reindex(ids),
            }
        )

    def map_to_areas(self, level: str, on_date: date) -> pd.Series:
        """Return, by comune id, the id of its area of that level on a date."""
        key = level, self.find_span(on_date)
        if key not in self._areas:
            self._areas[key] = self._find_areas(level, on_date)
        return self._areas[key].copy(deep=False)

    def find_span(self, on_date: date) -> int:
        """Dates with no change between them get one number. A daily series has few of those."""
        return bisect_right(self._change_dates, max(on_date, FIRST_DAY))

    @cached_property
    def _change_dates(self) -> list[date]:
        tables = (self.codes, self.containments)
        days = pd.concat(table[end] for table in tables for end in ("valid_from", "valid_to"))
        return sorted({*days.drop_duplicates().dt.date, *(c.on_date for c in self.changes)})

    def _find_areas(self, level: str, on_date: date) -> pd.Series:
        if level == "comune":
            comuni = self.list_in_force("comune", on_date)
            return pd.Series(comuni, index=comuni)
        links = self.containments
        links = links[links["container_id"].isin(self.list_in_force(level, on_date))]
        links = links if level in CODE_SCHEMES else in_force(links, on_date)
        containers = links.set_index("member_id")["container_id"]
        below = {"regione": "provincia", "nazione": "regione"}.get(level)
        return self.map_to_areas(below, on_date).map(containers) if below else containers

    def _read(self, table: str, *names: str) -> pd.DataFrame:
        """Each column comes as one array, and dates as numbers: five times as fast as by row."""
        days = ["valid_from - '1970-01-01'", f"coalesce(valid_to, '{OPEN_END}') - '1970-01-01'"]
        arrays = ", ".join(f"coalesce(array_agg({column}), '{{}}')" for column in (*names, *days))
        query = f"SELECT {arrays} FROM silver.{table}"
        *values, starts, ends = next(self.db.execute(query, binary=True))
        columns = {
            name: np.array(column, "int64") if name.endswith("id") else pd.array(column, "str")
            for name, column in zip(names, values, strict=True)
        }
        for name, column in (("valid_from", starts), ("valid_to", ends)):
            columns[name] = np.array(column, "int64").view("datetime64[D]").astype("datetime64[s]")
        return pd.DataFrame(columns)


def in_force(table: pd.DataFrame, on_date: date) -> pd.DataFrame:
    """Return the rows valid on a date. Dates before history starts count as its first day."""
    day = pd.Timestamp(max(on_date, FIRST_DAY))
    return table[(table["valid_from"] <= day) & (day < table["valid_to"])]


def _pick_nearest(table: pd.DataFrame, on_date: date) -> pd.DataFrame:
    """Keep for each territory its last row that had started by the date, or else its first."""
    table = table.sort_values("valid_from")
    started = table[table["valid_from"] <= pd.Timestamp(on_date)]
    ranked = pd.concat([started[::-1], table])
    return ranked.drop_duplicates("territory_id").set_index("territory_id")


_cache: dict[tuple[str, object], History] = {}


def load_history(db: Connection) -> History:
    """Return the lake's history, reusing what this process has read while it is unchanged."""
    version = find_territories_version(db)
    if version is None:
        raise MapslakeError("The territories are not loaded. Run `mapslake run foundation`.")
    latest_link = fetch_value(db, "SELECT max(id) FROM silver.territory_containments")
    key = (version, (db, latest_link))
    if key not in _cache:
        _cache.clear()
        _cache[key] = History(db)
    return _cache[key]
