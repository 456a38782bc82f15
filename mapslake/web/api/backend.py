"""What the routes share: connections, specs, and what has been worked out already."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from cachetools import LRUCache, TTLCache, cached
from psycopg_pool import ConnectionPool

from mapslake.db.connection import Connection, find_writer_url
from mapslake.db.roles import find_reader_url
from mapslake.errors import SpecError
from mapslake.lake import open_lake
from mapslake.marts.definitions import find_mart_files
from mapslake.registry.load import Registry, Spec
from mapslake.settings import Settings
from mapslake.storage import Storage, open_storage

T = TypeVar("T")
Pool = ConnectionPool[Connection]

READERS = 8
STATEMENT_TIMEOUT_S, RESEARCH_TIMEOUT_S = 10, 60
MAX_WAITING = 16
SPECS_KEPT_S = 2


class LoadedRegistry(Registry):
    """Reads each spec once."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._specs: dict[str, Spec] = {}

    def get(self, dataset: str) -> Spec:
        if dataset not in self._specs:
            self._specs[dataset] = super().get(dataset)
        return self._specs[dataset]

    @cached_property
    def _all(self) -> tuple[list[Spec], dict[str, SpecError]]:
        return super().load_all()

    def load_all(self) -> tuple[list[Spec], dict[str, SpecError]]:
        return self._all


class Memo:
    """Keeps the latest results, up to a total size. Clients that want the same one share it."""

    def __init__(self, size: int, measure: Callable[[Any], int] = lambda result: 1) -> None:
        results: LRUCache = LRUCache(size, measure)
        remember = cached(results, lambda key, make: key, condition=threading.Condition())
        self._get = remember(lambda key, make: make())

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        return self._get(key, make)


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
        self._registries = Memo(1)
        recent: TTLCache = TTLCache(1, SPECS_KEPT_S)
        self.load_registry = cached(recent, condition=threading.Condition())(self._load_registry)

    def _load_registry(self) -> Registry:
        folders = self.settings.registries
        files = [path for folder in folders for path in folder.glob("*/*.y*ml")]
        files += find_mart_files(folders).values()
        version = frozenset((path, path.stat().st_mtime_ns) for path in files if path.exists())
        return self._registries.get(version, lambda: LoadedRegistry(self.settings))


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
