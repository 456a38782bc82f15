"""Keeps CKAN in step with the stewards' decisions. A fault is recorded, never raised."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from mapslake.catalog.ckan.package import Package, describe_package
from mapslake.catalog.faults import clear_fault, record_fault
from mapslake.catalog.releases.records import find_approval, restore_decisions
from mapslake.catalog.releases.tables import GoldTable, NotPublishableError, find_table
from mapslake.db.connection import Connection, fetch_value
from mapslake.errors import MapslakeError
from mapslake.hashes import hash_values
from mapslake.lake import Lake
from mapslake.registry.load import Registry
from mapslake.resources import read_sql

if TYPE_CHECKING:
    from mapslake.catalog.ckan.client import CkanClient

log = logging.getLogger("mapslake")

CATALOG = "ckan"


def sync_ckan(lake: Lake, tables: Sequence[str] | None = None) -> dict[str, str]:
    """Compare CKAN with every table that was ever approved, or with these, and repair it.

    Return the fault of each table that is still behind.
    """
    if not lake.settings.ckan_url:
        return {}
    from mapslake.catalog.ckan.client import CkanClient, UnavailableError

    restore_decisions(lake)
    ckan, registry, faults = CkanClient(lake.settings), Registry(lake.settings), {}
    outage: MapslakeError | None = None
    for name in _list_once_approved(lake.db, tables):
        with lake.lock(f"ckan {name}"):
            fault = outage or _sync_table(
                lake, ckan, name, partial(_find_approved, lake.db, registry, name)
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


def sync_within_run(lake: Lake, table: GoldTable, run_id: str) -> None:
    """Get as far as the run's allowance goes. The next sync goes on from there."""
    from mapslake.catalog.ckan.client import CkanClient
    from mapslake.catalog.remote import share_allowance

    ckan, name = CkanClient(lake.settings), table.name
    with (
        lake.try_lock(f"ckan {name}") as is_free,  # If not, another process is at it.
        share_allowance(lake, ckan.remote, CATALOG, run_id),
    ):
        if is_free and ckan.remote.is_spent:
            _record(lake.db, name, MapslakeError("Not tried: this run can wait no more for CKAN."))
        elif is_free and (fault := _sync_table(lake, ckan, name, lambda: table)):
            _record(lake.db, name, fault)


def _sync_table(
    lake: Lake, ckan: "CkanClient", name: str, get_table: Callable[[], GoldTable]
) -> MapslakeError | None:
    from mapslake.catalog.ckan.push import push_package, take_down

    url = f"{lake.settings.ckan_url}/dataset/{name}"
    try:
        package = _plan_package(lake.db, name, get_table)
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
    is_in_run = ckan.remote.allowance_s is not None  # A run sends its own events.
    if is_changed and not is_in_run and lake.settings.openlineage_url:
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
    return hash_values(lake.settings.ckan_url, content)


def _record(db: Connection, name: str, fault: MapslakeError) -> None:
    record_fault(db, CATALOG, name, str(fault))
    log.warning("%s: %s The next run, or `mapslake publish`, tries again.", name, fault)
