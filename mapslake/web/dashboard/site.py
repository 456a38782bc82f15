"""What the dashboard keeps between requests: one read-only connection, and the specs."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from threading import Lock
from typing import Any, TypeVar

import psycopg
from cachetools import LRUCache

from mapslake.db.connection import connect, find_writer_url
from mapslake.lake import Lake, open_lake
from mapslake.registry.load import Registry
from mapslake.settings import Settings
from mapslake.web.api.backend import LoadedRegistry

T = TypeVar("T")

MAX_KEPT = 300


class Site:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._lake: Lake | None = None
        self._opening = Lock()
        self._kept: LRUCache[Hashable, tuple[object, Any]] = LRUCache(MAX_KEPT)
        self._keeping = Lock()

    def open(self) -> Lake:
        """All pages share a connection, since the territories stay in memory only for one."""
        with self._opening:
            if self._lake:
                with suppress(psycopg.OperationalError):
                    self._lake.db.execute("SELECT")
                    return self._lake
            with open_lake(self.settings, may_start=False) as migrated:
                db = connect(find_writer_url(self.settings, may_start=False))
                db.prepare_threshold = None  # A gold table's columns change with its spec.
                db.execute("SET default_transaction_read_only = on; SET statement_timeout = '60s'")
                self._lake = Lake(self.settings, migrated.storage, db)
            return self._lake

    def read_specs(self) -> Registry:
        paths = (path for folder in self.settings.registries for path in folder.glob("*/*.y*ml"))
        version = {path: path.lstat().st_mtime_ns for path in paths}
        return self.keep("specs", version, lambda: LoadedRegistry(self.settings))

    def keep(self, name: Hashable, version: object, make: Callable[[], T]) -> T:
        """Return what `make` gave under this name, for as long as the version is the same."""
        with self._keeping:
            kept = self._kept.get(name)
        if kept is None or kept[0] != version:
            kept = version, make()
            with self._keeping:
                self._kept[name] = kept
        return kept[1]
