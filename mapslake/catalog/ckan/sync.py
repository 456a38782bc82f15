"""Keeps CKAN in step with the stewards' decisions. A fault is recorded, never raised."""

import logging
from collections.abc import Sequence

from mapslake.catalog.ckan.client import CkanClient, UnavailableError
from mapslake.catalog.ckan.plan import fingerprint_package, is_synced, list_tables, plan_package
from mapslake.catalog.ckan.push import push_package, take_down
from mapslake.catalog.faults import clear_fault, record_fault
from mapslake.catalog.lineage.publication import announce_package
from mapslake.catalog.releases.records import restore_decisions
from mapslake.catalog.remote import share_allowance
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.resources import read_sql

log = logging.getLogger("mapslake")

CATALOG = "ckan"


def sync_ckan(lake: Lake, tables: Sequence[str] | None = None) -> dict[str, str]:
    """Compare CKAN with every table that was ever approved, or with these, and repair it.

    Return the fault of each table that is still behind.
    """
    if not lake.settings.ckan_url:
        return {}
    restore_decisions(lake)
    ckan, faults = CkanClient(lake.settings), {}
    outage: MapslakeError | None = None
    for name in list_tables(lake, tables):
        with lake.lock(f"ckan {name}"):
            fault = outage or _sync_table(lake, ckan, name)
        if fault:
            outage = fault if isinstance(fault, UnavailableError) else None
            _record(lake, name, fault)
            faults[name] = str(fault)
    return faults


def sync_within_run(lake: Lake, name: str, run_id: str) -> None:
    """Get as far as the run's allowance goes. The next sync goes on from there."""
    ckan = CkanClient(lake.settings)
    with (
        lake.try_lock(f"ckan {name}") as is_free,  # If not, another process is at it.
        share_allowance(lake, ckan.remote, CATALOG, run_id),
    ):
        if is_free and ckan.remote.is_spent:
            _record(lake, name, MapslakeError("Not tried: this run can wait no more for CKAN."))
        elif is_free and (fault := _sync_table(lake, ckan, name)):
            _record(lake, name, fault)


def _sync_table(lake: Lake, ckan: CkanClient, name: str) -> MapslakeError | None:
    url = f"{lake.settings.ckan_url}/dataset/{name}"
    try:
        package = plan_package(lake, name)
        release_hash = package.approval.release.hash if package else None
        if is_changed := package and push_package(ckan, lake, package):
            log.info("%s: published at %s", name, url)
        if not package and take_down(ckan, name, is_in_doubt=not is_synced(lake, name, None)):
            log.info("%s: no longer public in CKAN.", name)
    except MapslakeError as error:
        return error
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        log.debug("Unexpected answer", exc_info=error)
        return MapslakeError(f"CKAN's answer is not that of CKAN 2.11 ({type(error).__name__}).")
    row = [name, fingerprint_package(lake, package), release_hash, url]
    lake.db.execute(read_sql("ckan/save_package"), row)
    clear_fault(lake.db, CATALOG, name)
    is_in_run = ckan.remote.allowance_s is not None  # A run sends its own events.
    if is_changed and not is_in_run and lake.settings.openlineage_url:
        announce_package(lake, name)
    return None


def _record(lake: Lake, name: str, fault: MapslakeError) -> None:
    record_fault(lake.db, CATALOG, name, str(fault))
    log.warning("%s: %s The next run, or `mapslake publish`, tries again.", name, fault)
