"""Keeps CKAN in step with the stewards' decisions. A fault is recorded, never raised."""

import hashlib
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from mapslake.catalog.ckan.package import Package, describe_package
from mapslake.catalog.faults import clear_fault, record_fault
from mapslake.catalog.releases.records import find_approval, restore_decisions
from mapslake.catalog.releases.tables import GoldTable, NotPublishableError, find_table
from mapslake.db.connection import Connection, fetch_value
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.registry.load import Registry
from mapslake.resources import read_sql

log = logging.getLogger("mapslake")

CATALOG = "ckan"
RUN_BUDGET_S = 4.0


def sync_ckan(lake: Lake, tables: Sequence[str] | None = None) -> dict[str, str]:
    """Compare CKAN with every table that was ever approved, or with these, and repair it.

    Return the fault of each table that is still behind.
    """
    if not lake.settings.ckan_url:
        return {}
    from mapslake.catalog.ckan.client import UnavailableError

    restore_decisions(lake)
    registry, faults = Registry(lake.settings), {}
    outage: MapslakeError | None = None
    for name in _list_once_approved(lake.db, tables):
        with lake.lock(f"ckan {name}"):
            fault = outage or _sync_table(
                lake, name, partial(_find_approved, lake.db, registry, name)
            )
        if fault:
            outage = fault if isinstance(fault, UnavailableError) else None
            _record(lake.db, name, fault)
            faults[name] = str(fault)
    return faults


def _find_approved(db: Connection, registry: Registry, name: str) -> GoldTable:
    approval = find_approval(db, name)
    return find_table(registry, name, approval.release.datasets if approval else None)


def is_ckan_behind(lake: Lake, table: GoldTable) -> bool:
    """Answers from the database alone."""
    if not (lake.settings.ckan_url and _list_once_approved(lake.db, [table.name])):
        return False
    return not _is_synced(lake, table.name, _plan_package(lake.db, table.name, lambda: table))


def sync_within_run(lake: Lake, table: GoldTable) -> None:
    """Get as far as a few seconds allow. The next sync goes on from there."""
    deadline, db, name = time.monotonic() + RUN_BUDGET_S, lake.db, table.name
    if fetch_value(db, read_sql("ckan/is_slow_for_others"), {"dataset": name}):
        record_fault(db, CATALOG, name, "Not tried: CKAN was too slow for another dataset.")
        log.warning("%s: not sent to CKAN, which is slow. `mapslake publish` sends it.", name)
        return
    with lake.try_lock(f"ckan {name}") as is_free:  # If not, another process is at it.
        if is_free and (fault := _sync_table(lake, name, lambda: table, deadline)):
            _record(db, name, fault)


def _sync_table(
    lake: Lake, name: str, get_table: Callable[[], GoldTable], deadline: float | None = None
) -> MapslakeError | None:
    from mapslake.catalog.ckan.client import CkanClient
    from mapslake.catalog.ckan.push import push_package, take_down

    url = f"{lake.settings.ckan_url}/dataset/{name}"
    try:
        package = _plan_package(lake.db, name, get_table)
        ckan = CkanClient(lake.settings, deadline)
        release_hash = package.approval.release.hash if package else None
        if is_changed := package and push_package(ckan, lake, package):
            log.info("%s: published at %s", name, url)
        if not package and take_down(ckan, name, is_in_doubt=not _is_synced(lake, name, None)):
            log.info("%s: no longer public in CKAN.", name)
    except MapslakeError as error:
        return error
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        log.debug("Unexpected answer", exc_info=error)
        return MapslakeError(f"CKAN's answer is not that of CKAN 2.11 ({type(error).__name__}).")
    row = [name, _fingerprint(lake, package), release_hash, url]
    lake.db.execute(read_sql("ckan/save_package"), row)
    clear_fault(lake.db, CATALOG, name)
    if is_changed and deadline is None and lake.settings.openlineage_url:  # A run tells of its own.
        from mapslake.catalog.lineage.publication import announce_package

        announce_package(lake, name)
    return None


def _plan_package(db: Connection, name: str, get_table: Callable[[], GoldTable]) -> Package | None:
    """None if nothing may be public. A withdrawal does not need the spec to be valid."""
    if approval := find_approval(db, name):
        query = "SELECT column_name, description FROM datastore.descriptions WHERE dataset = %s"
        with suppress(NotPublishableError):
            return describe_package(get_table(), approval, dict(db.execute(query, [name])))
    return None


def _list_once_approved(db: Connection, among: Sequence[str] | None) -> list[str]:
    query = "SELECT DISTINCT dataset FROM datastore.decisions WHERE verdict = 'approved' ORDER BY 1"
    return [name for (name,) in db.execute(query) if among is None or name in among]


def _is_synced(lake: Lake, name: str, package: Package | None) -> bool:
    parameters = {"dataset": name, "fingerprint": _fingerprint(lake, package)}
    return bool(fetch_value(lake.db, read_sql("ckan/is_synced"), parameters))


def _fingerprint(lake: Lake, package: Package | None) -> str:
    content = package and (package.approval.path, package.fields, package.descriptions)
    return hashlib.sha256(repr((lake.settings.ckan_url, content)).encode()).hexdigest()


def _record(db: Connection, name: str, fault: MapslakeError) -> None:
    from mapslake.catalog.ckan.client import OutOfTimeError

    record_fault(db, CATALOG, name, str(fault), is_timeout=isinstance(fault, OutOfTimeError))
    log.warning("%s: %s The next run, or `mapslake publish`, tries again.", name, fault)
