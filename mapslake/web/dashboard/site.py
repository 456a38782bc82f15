"""What the dashboard keeps between requests: one read-only connection, and the specs."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache, cached_property
from threading import Lock
from typing import Any, TypeVar

import psycopg

from mapslake.catalog.lineage.graph import Graph, list_nodes
from mapslake.db.connection import connect, find_writer_url
from mapslake.errors import SpecError
from mapslake.lake import Lake, open_lake
from mapslake.registry.load import Registry, Spec
from mapslake.settings import Settings

T = TypeVar("T")


class Specs(Registry):
    """A registry that reads each spec once."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._read = cache(super().get)

    def get(self, dataset: str) -> Spec:
        return self._read(dataset)

    @cached_property
    def loaded(self) -> tuple[list[Spec], dict[str, SpecError]]:
        return self.load_all()

    @cached_property
    def graph(self) -> Graph:
        return Graph(list_nodes(self.loaded[0]))


class Site:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._lake: Lake | None = None
        self._opening = Lock()
        self._kept: dict[Hashable, tuple[object, Any]] = {}

    def open(self) -> Lake:
        """All pages share a connection, since the territories stay in memory only for one."""
        with self._opening:
            if self._lake:
                with suppress(psycopg.OperationalError):
                    self._lake.db.execute("SELECT")
                    return self._lake
            with open_lake(self.settings, may_start=False) as migrated:
                db = connect(find_writer_url(self.settings, may_start=False))
                db.execute("SET default_transaction_read_only = on; SET statement_timeout = '60s'")
                self._lake = Lake(self.settings, migrated.storage, db)
            return self._lake

    def read_specs(self) -> Specs:
        paths = (path for folder in self.settings.registries for path in folder.glob("*/*.y*ml"))
        version = {path: path.lstat().st_mtime_ns for path in paths}
        return self.keep("specs", version, lambda: Specs(self.settings))

    def keep(self, name: Hashable, version: object, make: Callable[[], T]) -> T:
        """Return what `make` gave under this name, for as long as the version is the same."""
        if name not in self._kept or self._kept[name][0] != version:
            self._kept[name] = version, make()
        return self._kept[name][1]
