"""What a server keeps between requests: the specs, and results that take long to work out."""

import threading
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

from cachetools import LRUCache, cached

from mapslake.errors import SpecError
from mapslake.marts.definitions import find_mart_files
from mapslake.registry.load import Registry, Spec
from mapslake.settings import Settings

T = TypeVar("T")


class Memo:
    """Keeps the latest results, up to a total size. Clients that want the same one share it."""

    def __init__(self, size: int, measure: Callable[[Any], int] = lambda result: 1) -> None:
        results: LRUCache = LRUCache(size, measure)
        remember = cached(results, lambda key, make: key, condition=threading.Condition())
        self._get = remember(lambda key, make: make())

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        return self._get(key, make)


class _LoadedRegistry(Registry):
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


def follow_registry(settings: Settings) -> Callable[[], Registry]:
    """Return a function that gives one registry until a spec or a mart's file changes."""
    latest = Memo(1)

    def load() -> Registry:
        files = [path for folder in settings.registries for path in folder.glob("*/*.y*ml")]
        files += find_mart_files(settings.registries).values()
        version = frozenset((path, path.stat().st_mtime_ns) for path in files if path.exists())
        return latest.get(version, lambda: _LoadedRegistry(settings))

    return load
