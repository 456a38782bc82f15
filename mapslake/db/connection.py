"""Connections and locks."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg

from mapslake.db.embedded import EmbeddedServer
from mapslake.errors import MapslakeError, TransientError
from mapslake.settings import Settings

Connection = psycopg.Connection[tuple[Any, ...]]


def find_writer_url(settings: Settings, *, may_start: bool = True) -> str:
    if settings.database_url:
        return settings.database_url
    server = EmbeddedServer(settings)
    if may_start:
        server.start()
    elif not server.is_running():
        raise TransientError("The lake's database is not running. Start it with `mapslake up`.")
    return server.url()


def connect(url: str) -> Connection:
    try:
        db = psycopg.connect(url, autocommit=True, connect_timeout=15, application_name="mapslake")
    except psycopg.ProgrammingError:
        # The library's message would quote the address, password included.
        raise MapslakeError(
            "MAPSLAKE_DATABASE_URL must look like postgresql://user:password@host:5432/database."
        ) from None
    except psycopg.OperationalError as error:
        raise TransientError(f"Cannot reach the database: {str(error).splitlines()[0]}") from None
    # Compiling costs more than it saves on queries of this size.
    # Without keepalives, a worker whose machine has died would hold its locks for two hours.
    db.execute(
        "SET jit = off; SET DateStyle = ISO; SET tcp_keepalives_idle = 60;"
        " SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 6"
    )
    return db


@contextmanager
def hold_lock(db: Connection, name: str, *, may_wait: bool = True) -> Iterator[bool]:
    """Every process of a lake honours it, and it dies with its owner. Yield whether it is held."""
    key, take = "hashtextextended(%s, 0)", "advisory_lock" if may_wait else "try_advisory_lock"
    is_held = fetch_value(db, f"SELECT pg_{take}({key})", [name]) is not False
    try:
        yield is_held
    finally:
        if is_held and not db.closed:
            db.execute(f"SELECT pg_advisory_unlock({key})", [name])


def fetch_value(db: Connection, query: Any, parameters: Any = None) -> Any:
    """Return the first column of the first row, or None without a row."""
    row = db.execute(query, parameters).fetchone()
    return row[0] if row else None
