"""Writes a built foundation into silver, keeping the id of every territory already there."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import Any

import psycopg
import pyarrow as pa
import pyarrow.csv

from mapslake.db.connection import Connection, fetch_value
from mapslake.db.frames import copy_into
from mapslake.errors import MapslakeError
from mapslake.resources import read_sql
from mapslake.territories.build.assemble import Foundation
from mapslake.territories.build.draft import Span, Territory
from mapslake.territories.build.integrity import check_integrity
from mapslake.territories.history import OPEN_END
from mapslake.territories.version import find_territories_version

TYPES = ["nazione", "regione", "provincia", "comune", "sll"]
"""The types that the foundation owns. Territories of any other are left alone."""

_PUBLISHERS = {"catasto": "ANPR, ISTAT", "elettorale": "Ministero dell'Interno"}
_COLUMNS = {
    "territories": "id type_code label valid_from valid_to end_reason",
    "territory_identifiers": "territory_id scheme identifier valid_from valid_to fonte",
    "territory_names": "territory_id name language name_type valid_from valid_to",
    "territory_containments": "member_id container_id valid_from valid_to",
    "territory_relationships": "predecessor_id successor_id relationship_type event_date",
    "territory_boundaries": "territory_id reference_date geometry",
}
Rows = dict[str, list[tuple[Any, ...]]]


def store_foundation(db: Connection, foundation: Foundation, fingerprint: str) -> bool:
    """Replace the territories in one transaction, if they are sound. Say whether they changed."""
    with db.transaction():
        # Readers go on; a mart that adds territories waits, so that its ids cannot clash.
        db.execute("LOCK TABLE silver.territories IN SHARE ROW EXCLUSIVE MODE")
        rows = _list_rows(foundation, _assign_ids(db, foundation.territories))
        tables = {name: _to_table(name, rows[name]) for name in _COLUMNS}
        content_hash = _hash_tables(tables)
        has_changed = content_hash != find_territories_version(db)
        if has_changed:
            _replace_rows(db, tables)
            check_integrity(db)
        db.execute(
            "INSERT INTO silver.foundation_builds (fingerprint, content_hash) VALUES (%s, %s)",
            [fingerprint, content_hash],
        )
    return has_changed


def _assign_ids(db: Connection, territories: list[Territory]) -> dict[Territory, int]:
    """A territory is known by its first code; a code given anew, by its turn."""
    existing = {
        tuple(key): id for id, *key in db.execute(read_sql("territories/first_codes"), [TYPES])
    }
    last_id = fetch_value(db, "SELECT coalesce(max(id), 0) FROM silver.territories")
    ids: dict[Territory, int] = {}
    turns: Counter[tuple[str, str, str]] = Counter()
    for territory in sorted(
        territories, key=lambda t: (TYPES.index(t.type_code), t.scheme, t.start, t.codes[0].value)
    ):
        key = (territory.type_code, territory.scheme, territory.codes[0].value)
        turns[key] += 1
        if (*key, turns[key]) not in existing:
            existing[*key, turns[key]] = last_id = last_id + 1
        ids[territory] = existing[*key, turns[key]]
    return ids


def _list_rows(foundation: Foundation, ids: dict[Territory, int]) -> Rows:
    rows: Rows = {name: [] for name in _COLUMNS}
    for territory, id in ids.items():
        life = _to_dates(Span(territory.start, territory.end, None))
        label = territory.names[-1].value
        rows["territories"].append((id, territory.type_code, label, *life, territory.end_reason))
        for scheme, spans in {territory.scheme: territory.codes, **territory.identifiers}.items():
            publisher = _PUBLISHERS.get(scheme, "ISTAT")
            rows["territory_identifiers"] += [
                (id, scheme, span.value, *_to_dates(span), publisher) for span in spans
            ]
        rows["territory_names"] += [(id, *name) for name in _list_names(territory, life)]
        rows["territory_containments"] += [
            (id, ids[span.value], *_to_dates(span)) for span in territory.containers
        ]
        rows["territory_boundaries"] += [(id, *dated) for dated in territory.boundaries.items()]
    rows["territory_relationships"] = [
        (ids[predecessor], ids[successor], kind, day)
        for predecessor, successor, kind, day in foundation.relationships
    ]
    return rows


def _list_names(territory: Territory, life: tuple[date, date | None]) -> Iterator[tuple[Any, ...]]:
    for span in territory.names:
        is_bilingual = any(part.start == span.start for part, _ in territory.local_names)
        yield span.value, None if is_bilingual else "it", "official", *_to_dates(span)
    for span, language in territory.local_names:
        yield span.value, language, "local", *_to_dates(span)
    for alias in territory.aliases:
        yield alias, None, "alias", *life


def _to_dates(span: Span) -> tuple[date, date | None]:
    return span.start, None if span.end == OPEN_END else span.end


def _to_table(name: str, rows: list[tuple[Any, ...]]) -> pa.Table:
    columns = _COLUMNS[name].split()
    return pa.table({column: [row[at] for row in rows] for at, column in enumerate(columns)})


def _hash_tables(tables: dict[str, pa.Table]) -> str:
    digest = hashlib.sha256()
    for table in tables.values():
        text = pa.BufferOutputStream()
        pyarrow.csv.write_csv(table, text)
        digest.update(text.getvalue())
    return digest.hexdigest()


def _replace_rows(db: Connection, tables: dict[str, pa.Table]) -> None:
    db.execute(read_sql("territories/clear"), {"types": TYPES})
    db.execute("CREATE TEMPORARY TABLE built (LIKE silver.territories) ON COMMIT DROP")
    copy_into(db, "built", tables["territories"])
    db.execute(read_sql("territories/upsert"))
    _drop_missing(db)
    for name, table in tables.items():
        if name != "territories" and len(table):
            copy_into(db, f"silver.{name}", table)
    db.execute(
        "SELECT setval(pg_get_serial_sequence('silver.territories', 'id'), max(id))"
        " FROM silver.territories"
    )
    db.execute(f"ANALYZE {', '.join(f'silver.{name}' for name in tables)}")


def _drop_missing(db: Connection) -> None:
    """Remove the territories that the files no longer have, unless anything points to them."""
    missing = db.execute(
        "SELECT id, label FROM silver.territories"
        " WHERE type_code = ANY(%s) AND id NOT IN (SELECT id FROM built) ORDER BY id",
        [TYPES],
    ).fetchall()
    if not missing:
        return
    ids = [id for id, _ in missing]
    # Only links to local systems are left, and the marts make those again.
    db.execute("DELETE FROM silver.territory_containments WHERE member_id = ANY(%s)", [ids])
    try:
        db.execute("DELETE FROM silver.territories WHERE id = ANY(%s)", [ids])
    except psycopg.IntegrityError:
        labels = ", ".join(label for _, label in missing[:5])
        raise MapslakeError(
            f"foundation: the new files lack {len(missing)} territories ({labels}), and the lake "
            "has data about some of them. Are the events older than those already loaded? Get "
            "ISTAT's latest variations, then run `mapslake run foundation`."
        ) from None
