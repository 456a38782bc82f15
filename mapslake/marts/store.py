"""The marts' definitions and builds, as the database keeps them."""

from collections.abc import Mapping
from typing import NamedTuple

from psycopg import sql

from mapslake.db.connection import Connection, fetch_value
from mapslake.marts.definitions import Mart
from mapslake.resources import read_sql

_KEYS = (
    *("version", "title", "query", "checks", "key", "indexes"),
    *("needs", "datasets", "parents", "is_computed"),
)
_REFRESH = sql.SQL("CREATE OR REPLACE FUNCTION {} () RETURNS void LANGUAGE sql AS {}")


class Build(NamedTuple):
    row_count: int
    sources: list[str]
    missing: list[str]


def store_definitions(db: Connection, marts: Mapping[str, Mart]) -> None:
    """Give each mart that SQL alone can build its `gold.refresh_<mart>()`."""
    stored = {name for (name,) in db.execute("SELECT mart FROM private.mart_definitions")}
    with db.transaction():
        for name in stored - marts.keys():
            db.execute("DELETE FROM private.mart_definitions WHERE mart = %s", [name])
            db.execute(sql.SQL("DROP FUNCTION IF EXISTS {} ()").format(_name_function(name)))
        for name, mart in marts.items():
            values = {key: getattr(mart, key) for key in _KEYS}
            db.execute(read_sql("marts/define"), {"mart": name, **values})
            if name not in stored and not mart.is_computed:
                body = f"SELECT private.refresh_mart('{name}')"
                db.execute(_REFRESH.format(_name_function(name), body))


def is_stale(db: Connection, mart: str) -> bool:
    return bool(fetch_value(db, "SELECT private.is_mart_stale(%s)", [mart]))


def read_builds(db: Connection) -> dict[str, Build]:
    rows = db.execute("SELECT mart, row_count, sources, missing FROM silver.mart_builds")
    return {name: Build(*build) for name, *build in rows}


def read_sources(db: Connection, mart: str) -> list[str] | None:
    """Return the datasets in a mart as it is now. None for any other table."""
    build = read_builds(db).get(mart)
    return build.sources if build else None


def _name_function(mart: str) -> sql.Identifier:
    return sql.Identifier("gold", f"refresh_{mart}")
