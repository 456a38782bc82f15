"""Work on many datasets, on several cores."""

import os
from collections.abc import Callable, Iterator, Mapping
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

Work = Callable[[Lake, Any], Any]
Share = Callable[[Work, Mapping[str, Any]], Iterator[tuple[str, Any]]]
"""Takes the argument of the work for each dataset, and yields each dataset with its result as they
end. The result of a killed worker is None."""


@contextmanager
def open_workers(
    lake: Lake, dataset_count: int, start_worker: Callable[[], None] | None = None
) -> Iterator[Share]:
    workers = min(MAX_WORKERS, os.cpu_count() or 1)
    if workers < 2 or dataset_count < _FEWEST_FOR_WORKERS:
        yield lambda work, jobs: ((dataset, work(lake, job)) for dataset, job in jobs.items())
        return
    pool = ProcessPoolExecutor(workers, get_context("spawn"), start_worker)
    try:
        yield partial(_share, pool, lake.settings)
    finally:
        pool.shutdown(cancel_futures=True)


def _share(
    pool: ProcessPoolExecutor, settings: Settings, work: Work, jobs: Mapping[str, Any]
) -> Iterator[tuple[str, Any]]:
    names = {pool.submit(_work_alone, settings, work, job): name for name, job in jobs.items()}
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


def _work_alone(settings: Settings, work: Work, job: Any) -> Any:
    return work(_open_once(settings), job)
