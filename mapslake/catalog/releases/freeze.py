"""Freezes a gold table as it is now, with what a steward needs to judge it."""

import tempfile
from datetime import datetime
from pathlib import Path

from psycopg import sql

from mapslake.catalog.releases.export import write_csv, write_parquet
from mapslake.catalog.releases.files import save_draft
from mapslake.catalog.releases.model import Check, Column, Edition, Release, SourceFile
from mapslake.catalog.releases.records import hold_decisions, list_once_approved
from mapslake.catalog.releases.tables import ColumnNote, GoldTable
from mapslake.db.connection import Connection, fetch_value
from mapslake.errors import MapslakeError
from mapslake.gold.table import read_columns
from mapslake.hashes import hash_file
from mapslake.lake import Lake
from mapslake.marts.store import read_sources
from mapslake.quality.anomalies import Anomaly, find_anomalies
from mapslake.registry.addresses import redact
from mapslake.resources import read_sql


def freeze_release(lake: Lake, table: GoldTable) -> Release:
    """It reads one snapshot and takes no dataset's lock, so a load can go on meanwhile."""
    db = lake.db
    _require_rows(db, table.name)
    with hold_decisions(lake, table.name), tempfile.TemporaryDirectory() as folder:
        approved = list_once_approved(db, table.name)
        files = {extension: Path(folder, f"rows.{extension}") for extension in ("csv", "parquet")}
        with db.transaction():
            db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            # Before the snapshot: a table altered after it would show old rows in new columns.
            db.execute(
                sql.SQL("LOCK gold.{} IN ACCESS SHARE MODE").format(sql.Identifier(table.name))
            )
            frozen_at = fetch_value(db, "SELECT now()")
            columns = _list_columns(db, table)
            row_count = write_csv(db, table.name, columns, files["csv"])
            release_hash = hash_file(files["csv"])
            if archived := next((old for old in approved if old.hash == release_hash), None):
                parquet_sha256, files = archived.parquet_sha256, {}
            else:
                write_parquet(db, table.name, columns, files["parquet"])
                parquet_sha256 = hash_file(files["parquet"])
            editions = _list_editions(db, table)
            release = Release(
                table=table.name,
                hash=release_hash,
                parquet_sha256=parquet_sha256,
                frozen_at=frozen_at,
                row_count=row_count,
                columns=columns,
                editions=editions,
                checks=_list_checks(db, table, editions),
                anomalies=_list_anomalies(db, table, approved[0].frozen_at if approved else None),
            )
        save_draft(lake.storage, release, files)
    return release


def _require_rows(db: Connection, name: str) -> None:
    query = sql.SQL("SELECT EXISTS (SELECT FROM gold.{})").format(sql.Identifier(name))
    if not (read_columns(db, name) and fetch_value(db, query)):
        raise MapslakeError(f"gold.{name} has no rows. Load it with `mapslake run {name}`.")


def _list_columns(db: Connection, table: GoldTable) -> tuple[Column, ...]:
    types = read_columns(db, table.name)
    key = {name for (name,) in db.execute(read_sql("releases/key_columns"), {"table": table.name})}
    return tuple(
        Column(name, types[name], name in key, table.notes.get(name, ColumnNote()))
        for name in dict.fromkeys([*table.notes, *sorted(types)])
        if name in types
    )


def _list_editions(db: Connection, table: GoldTable) -> tuple[Edition, ...]:
    # A mart may have gained a source since `table` was described.
    datasets = read_sources(db, table.name) or [source.id for source in table.sources]
    rows = db.execute(read_sql("releases/editions"), {"datasets": datasets})
    editions = []
    for dataset, period, first, last, batch_id, acquired_at, files in rows:
        sources = [SourceFile(f["name"], f["url"] and redact(f["url"]), f["sha256"]) for f in files]
        editions.append(Edition(dataset, period, first, last, batch_id, acquired_at, (*sources,)))
    return tuple(editions)


def _list_checks(
    db: Connection, table: GoldTable, editions: tuple[Edition, ...]
) -> tuple[Check, ...]:
    parameters = {
        "datasets": [table.name, *(source.id for source in table.sources)],
        "batches": [edition.batch_id for edition in editions],
    }
    return tuple(Check(*row) for row in db.execute(read_sql("releases/checks"), parameters))


def _list_anomalies(
    db: Connection, table: GoldTable, since: datetime | None
) -> tuple[Anomaly, ...]:
    return tuple(found for source in table.sources for found in find_anomalies(db, source, since))
