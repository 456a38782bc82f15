"""Syncs jobs, within a run's allowance or patiently, and keeps account of the faults."""

import logging
from collections.abc import Callable
from functools import cache

from mapslake.catalog.faults import clear_fault, record_fault
from mapslake.catalog.lineage.foundation import FOUNDATION
from mapslake.catalog.lineage.graph import Graph, list_job_nodes
from mapslake.catalog.lineage.marts import MARTS
from mapslake.catalog.lineage.nodes import Node
from mapslake.catalog.openmetadata.job import sync_job
from mapslake.catalog.openmetadata.progress import CATALOG, fingerprint_job, is_behind, remember
from mapslake.catalog.openmetadata.server import Server
from mapslake.catalog.remote import RemoteError, share_allowance
from mapslake.errors import MapslakeError, TransientError
from mapslake.gold.table import read_columns
from mapslake.lake import Lake
from mapslake.registry.load import Registry

log = logging.getLogger("mapslake")

_NEXT_STEP = "No data is lost: the next run or `mapslake catalog sync` catches up."

ListStages = Callable[[str], list[str]]


def sync_during_run(lake: Lake, job: str, run_id: str, list_stages: ListStages) -> None:
    """Catalogue a job and, if it has changed, the foundation. A fault is a warning."""
    server, db = Server(lake, is_thorough=False), lake.db
    graph = cache(lambda: Graph.load(lake.settings, db))
    with share_allowance(lake, server.remote, CATALOG, run_id):
        if server.remote.is_spent:  # This run has warned already.
            _record(lake, job, "Not sent: the server failed earlier in the run.")
            return
        jobs = {job: lambda: list_job_nodes(lake, job)}
        if is_behind(lake, FOUNDATION, list(Registry(lake.settings).load_foundation())):
            jobs[FOUNDATION] = lambda: _select(graph(), FOUNDATION)
        for name, list_own in jobs.items():
            try:
                with lake.try_lock(f"{CATALOG}/{name}") as is_free:  # A run queues behind no sync.
                    if is_free:
                        _sync(server, list_own(), list_stages(name), graph)
                        log.info("%s: OpenMetadata is up to date.", name)
            except RemoteError as error:
                log.warning("%s: %s", name, _record(lake, name, str(error)))
                return


def sync_openmetadata(lake: Lake, list_stages: ListStages) -> list[MapslakeError]:
    """Go through every job, however long it takes, and return the faults."""
    server, graph = Server(lake, is_thorough=True), Graph.load(lake.settings, lake.db)
    jobs = list(dict.fromkeys([FOUNDATION, *(node.job for node in graph.nodes.values())]))
    if not any(read_columns(lake.db, node.short_name) for node in _select(graph, MARTS)):
        jobs = [job for job in jobs if job != MARTS]
    faults: list[MapslakeError] = []
    for job in jobs:
        try:
            with lake.lock(f"{CATALOG}/{job}"):
                _sync(server, _select(graph, job), list_stages(job), lambda: graph)
        except RemoteError as error:
            faults.append(TransientError(f"{job}: {_record(lake, job, str(error))}"))
            if not error.is_about_request:
                return faults
    lake.db.execute(
        "DELETE FROM quality.catalog_faults WHERE catalog = %s AND dataset <> ALL (%s)",
        [CATALOG, jobs],
    )
    log.info("OpenMetadata: %d of %d pipelines are up to date.", len(jobs) - len(faults), len(jobs))
    return faults


def _select(graph: Graph, job: str) -> list[Node]:
    return [node for node in graph.nodes.values() if node.job == job]


def _sync(server: Server, nodes: list[Node], stages: list[str], graph: Callable[[], Graph]) -> None:
    lake, job = server.lake, nodes[0].job
    specs = {node.spec.id: node.spec for node in nodes if node.spec}
    fingerprint = fingerprint_job(lake, job, list(specs.values()))
    remember(lake.db, f"job/{job}", "unfinished")
    try:
        sync_job(server, nodes, stages, fingerprint, graph)
    except (KeyError, TypeError, AttributeError) as error:
        log.debug("Unexpected answer", exc_info=error)
        raise RemoteError(f"An answer was not understood ({type(error).__name__}).", 422) from None
    remember(lake.db, f"job/{job}", fingerprint)
    clear_fault(lake.db, CATALOG, job)


def _record(lake: Lake, job: str, fault: str) -> str:
    remember(lake.db, f"job/{job}", "unfinished")
    record_fault(lake.db, CATALOG, job, f"{fault} {_NEXT_STEP}")
    return f"OpenMetadata: {fault} {_NEXT_STEP}"
