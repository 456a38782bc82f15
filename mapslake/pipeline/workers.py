"""Work on many datasets, on several cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from multiprocessing import get_context
from typing import Any

from mapslake.lake import Lake, open_lake
from mapslake.pipeline.report import log
from mapslake.settings import Settings

MAX_WORKERS = 4
# A worker takes over a second to start, which a few datasets would not repay.
_FEWEST_FOR_WORKERS = 4

Work = Callable[[Lake, str], Any]
Share = Callable[[Work, Sequence[str]], Iterator[tuple[str, Any]]]
"""Yields each dataset with its result, as they end. The result of a killed worker is None."""


@contextmanager
def open_workers(
    lake: Lake, dataset_count: int, start_worker: Callable[[], None] | None = None
) -> Iterator[Share]:
    workers = min(MAX_WORKERS, os.cpu_count() or 1)
    if workers < 2 or dataset_count < _FEWEST_FOR_WORKERS:
        yield lambda work, datasets: ((dataset, work(lake, dataset)) for dataset in datasets)
        return
    pool = ProcessPoolExecutor(workers, get_context("spawn"), start_worker)
    try:
        yield partial(_share, pool, lake.settings)
    finally:
        pool.shutdown(cancel_futures=True)


def _share(
    pool: ProcessPoolExecutor, settings: Settings, work: Work, datasets: Sequence[str]
) -> Iterator[tuple[str, Any]]:
    names = {pool.submit(_work_alone, settings, work, dataset): dataset for dataset in datasets}
    for future in as_completed(names):
        try:
            yield names[future], future.result()
        except BrokenExecutor:
            log.error("%s: a worker was killed, perhaps for memory. Run it again.", names[future])
            yield names[future], None


_worker_resources = ExitStack()


@cache
def _open_once(settings: Settings) -> Lake:
    """A worker keeps its connection, and with it the territories that it has read."""
    return _worker_resources.enter_context(open_lake(settings))


def _work_alone(settings: Settings, work: Work, dataset: str) -> Any:
    return work(_open_once(settings), dataset)
