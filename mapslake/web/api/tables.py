"""A gold table as a caller may see it: as it is now, or as its approved release froze it.

Every figure of a dataset or a mart that reaches an untrusted caller passes through here.
"""

import io
import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet
from fastapi import HTTPException
from psycopg import postgres, pq, sql
from psycopg.adapt import Transformer
from psycopg.rows import dict_row

from mapslake.catalog.releases.export import ARROW_TYPES
from mapslake.catalog.releases.files import read_file
from mapslake.catalog.releases.model import Release
from mapslake.catalog.releases.records import find_approval
from mapslake.catalog.releases.tables import ColumnNote, GoldTable, find_table
from mapslake.db.connection import Connection, fetch_value
from mapslake.errors import MapslakeError
from mapslake.gold.table import read_columns
from mapslake.marts.store import read_builds, read_sources
from mapslake.pipeline.marts import explain_missing
from mapslake.resources import read_sql
from mapslake.web.api.access import Visit
from mapslake.web.api.backend import Backend
from mapslake.web.api.replies import Json

log = logging.getLogger("mapslake")

Filters = Mapping[str, Sequence[Any]]
_EXPRESSIONS = {"numeric": "{0}::float8", "geometry": "ST_AsText({0})"}


@dataclass(frozen=True)
class LiveTable:
    db: Connection
    name: str
    types: dict[str, str]
    keys: list[str]
    release_hash = None

    def read(self, columns: list[str], filters: Filters, window: slice) -> tuple[int, list[Json]]:
        """Return how many rows have one of the values of each filter, and a window of them."""
        tests = [sql.SQL("{} = ANY (%s)").format(sql.Identifier(name)) for name in filters]
        source = sql.SQL("FROM gold.{} AS source WHERE {}").format(
            sql.Identifier(self.name), sql.SQL(" AND ").join([*tests, sql.SQL("true")])
        )
        query = sql.SQL("SELECT {} {} ORDER BY {} LIMIT %s OFFSET %s").format(
            sql.SQL(", ").join(map(self._select, columns)),
            source,
            sql.SQL(", ").join(sql.Identifier("source", n) for n in self.keys or self.types),
        )
        values, limit = [list(each) for each in filters.values()], window.stop - window.start
        cursor = self.db.cursor(row_factory=dict_row)
        rows = cursor.execute(query, [*values, limit, window.start]).fetchall()
        if len(rows) < limit and not window.start:
            return len(rows), rows
        return fetch_value(self.db, sql.SQL("SELECT count(*) ") + source, values), rows

    def _select(self, name: str) -> sql.Composed:
        template = _EXPRESSIONS.get(self.types[name], "{0}")
        return sql.SQL(template + " AS {0}").format(sql.Identifier(name))


@dataclass(frozen=True)
class FrozenTable:
    backend: Backend
    release: Release
    about: GoldTable
    licence: str

    @property
    def name(self) -> str:
        return self.release.table

    @property
    def release_hash(self) -> str:
        return self.release.hash

    @property
    def types(self) -> dict[str, str]:
        return {column.name: column.sql_type for column in self.release.columns}

    @property
    def keys(self) -> list[str]:
        return [column.name for column in self.release.columns if column.is_key]

    @property
    def notes(self) -> dict[str, ColumnNote]:
        return {column.name: column.note for column in self.release.columns}

    def read(self, columns: list[str], filters: Filters, window: slice) -> tuple[int, list[Json]]:
        rows = self.backend.tables.get(self.release.parquet_sha256, self._load)
        chosen = rows.select(columns)
        if filters:
            matches = pa.scalar(True)
            for name, values in filters.items():
                matches = pc.and_(matches, pc.is_in(rows[name], pa.array(values, rows[name].type)))
            chosen = chosen.filter(matches)
        page = chosen[window].to_pylist()
        for name, sql_type in self.types.items():
            if name in columns and (sql_type.endswith("[]") or sql_type.startswith("timestamp")):
                _restore_type(page, name, sql_type)
        return len(chosen), page

    def read_bytes(self, extension: str) -> bytes:
        try:
            return read_file(self.backend.storage, self.release, extension)
        except MapslakeError as error:
            log.error("%s", error)
            raise HTTPException(503, f"The release of {self.name} cannot be read now.") from None

    def _load(self) -> pa.Table:
        return pyarrow.parquet.read_table(io.BytesIO(self.read_bytes("parquet"))).combine_chunks()


def _restore_type(rows: list[Json], column: str, sql_type: str) -> None:
    """A release keeps arrays and times as PostgreSQL's text."""
    known = postgres.types.get(sql_type) or postgres.types["text"]
    oid = known.array_oid if sql_type.endswith("[]") else known.oid
    loader = Transformer().get_loader(oid, pq.Format.TEXT)
    for row in rows:
        row[column] = row[column] and loader.load(row[column].encode())


Table = LiveTable | FrozenTable


def find_release(backend: Backend, db: Connection, name: str) -> FrozenTable | None:
    """An approval counts only while the specs still allow publication."""
    query = "SELECT record_path FROM datastore.approved_releases WHERE dataset = %s"
    if not (record := fetch_value(db, query, [name])):
        return None
    if not (approval := backend.small.get(record, lambda: find_approval(db, name))):
        return None
    try:
        about = _describe(backend, name, approval.release.datasets)
        return FrozenTable(backend, approval.release, about, about.require_licence().name)
    except MapslakeError:
        return None


def describe_live(backend: Backend, db: Connection, name: str) -> GoldTable:
    is_dataset = name in backend.load_registry().paths
    try:
        return _describe(backend, name, () if is_dataset else read_sources(db, name) or ())
    except MapslakeError as error:
        raise HTTPException(404, str(error)) from None


def _describe(backend: Backend, name: str, sources: Collection[str]) -> GoldTable:
    registry = backend.load_registry()
    key = registry, name, frozenset(sources)
    return backend.small.get(key, lambda: find_table(registry, name, sources))


def find_visible(visit: Visit, db: Connection, name: str) -> Table | None:
    if not visit.is_trusted:
        return find_release(visit.backend, db, name)
    if not (types := read_columns(db, name)):
        return None
    keys = {key for (key,) in db.execute(read_sql("releases/key_columns"), {"table": name})}
    return LiveTable(db, name, types, [column for column in types if column in keys])


def require_visible(visit: Visit, db: Connection, name: str) -> Table:
    if not visit.is_trusted:
        if release := find_release(visit.backend, db, name):
            return release
        raise report_no_release(name)
    describe_live(visit.backend, db, name)  # Gold also has telemetry, and users' own tables.
    job = name if name in visit.backend.load_registry().paths else "marts"
    if not (table := find_visible(visit, db, name)):
        raise HTTPException(404, f"{name} is not loaded. Load it with `mapslake run {job}`.")
    if job != name and name in (builds := read_builds(db)) and builds[name].missing:
        raise HTTPException(404, f"{name} is empty. {explain_missing(builds[name], builds)}")
    return table


def find_notes(backend: Backend, db: Connection, table: Table) -> Mapping[str, ColumnNote]:
    """A release keeps the units that it was approved with."""
    if isinstance(table, FrozenTable):
        return table.notes
    return describe_live(backend, db, table.name).notes


def report_no_release(name: str) -> HTTPException:
    """It says the same of what is unapproved and of what does not exist."""
    return HTTPException(404, f"{name!r} has no approved release. See /api/v1/datasets.")


def list_plain_columns(table: Table) -> list[str]:
    """All but shapes, which would be most of each row."""
    return [name for name, sql_type in table.types.items() if sql_type != "geometry"]


def read_filter(table: Table, column: str, texts: Sequence[str]) -> list[Any]:
    """Return the texts as values of the column's type."""
    sql_type = table.types[column]
    if sql_type not in (*ARROW_TYPES, "text", "character varying", "character"):
        raise MapslakeError(f"{column} is of the type {sql_type}, and cannot be a filter.")
    try:
        return pa.array(texts).cast(ARROW_TYPES.get(sql_type, pa.string())).to_pylist()
    except pa.ArrowInvalid:
        given = ", ".join(map(repr, texts))
        raise MapslakeError(f"{column} takes values of the type {sql_type}, not {given}.") from None
