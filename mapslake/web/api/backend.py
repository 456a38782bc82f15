"""What the routes share: connections, specs, and what has been worked out already."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from cachetools import TTLCache, cached
from psycopg_pool import ConnectionPool

from mapslake.db.connection import Connection, find_writer_url
from mapslake.db.roles import find_reader_url
from mapslake.lake import open_lake
from mapslake.settings import Settings
from mapslake.storage import Storage, open_storage
from mapslake.web.memory import Memo, follow_registry

Pool = ConnectionPool[Connection]

READERS = 8
STATEMENT_TIMEOUT_S, RESEARCH_TIMEOUT_S = 10, 60
MAX_WAITING = 16
SPECS_KEPT_S = 2


@dataclass
class Backend:
    settings: Settings
    storage: Storage
    readers: Pool
    researcher: Pool
    """One connection, which keeps the territories in memory. Heavy work takes turns on it."""
    gatekeeper: Pool
    """The writer's role, read-only. It looks up projects' tokens, which the reader cannot see."""
    small: Memo = field(default_factory=lambda: Memo(1000))
    atlases: Memo = field(default_factory=lambda: Memo(4))
    tables: Memo = field(default_factory=lambda: Memo(500_000_000, lambda kept: kept.nbytes))

    def __post_init__(self) -> None:
        recent = cached(TTLCache(1, SPECS_KEPT_S), condition=threading.Condition())
        self.load_registry = recent(follow_registry(self.settings))


@contextmanager
def open_backend(settings: Settings) -> Iterator[Backend]:
    with open_lake(settings) as lake:
        writer_url = find_writer_url(settings)
        reader_url = find_reader_url(lake.db) or writer_url
    with ExitStack() as stack:
        yield Backend(
            settings,
            open_storage(settings),
            readers=stack.enter_context(_make_pool(reader_url, READERS, STATEMENT_TIMEOUT_S)),
            researcher=stack.enter_context(_make_pool(reader_url, 1, RESEARCH_TIMEOUT_S)),
            gatekeeper=stack.enter_context(_make_pool(writer_url, 1, STATEMENT_TIMEOUT_S)),
        )


def _make_pool(url: str, size: int, timeout_s: int) -> Pool:
    def configure(db: Connection) -> None:
        db.execute(
            f"SET statement_timeout = '{timeout_s}s'; SET default_transaction_read_only = on;"
            "SET jit = off; SET DateStyle = ISO; SET timezone = 'UTC'"
        )

    return ConnectionPool(
        url,
        # A prepared statement would fail once a gold table's column has changed its type.
        kwargs={"autocommit": True, "application_name": "mapslake API", "prepare_threshold": None},
        min_size=size,
        configure=configure,
        check=ConnectionPool.check_connection,
        timeout=timeout_s,
        max_waiting=MAX_WAITING * size,
        open=False,
    )
