"""What CKAN should hold, and whether it was last seen to. Light to import."""

from collections.abc import Sequence
from contextlib import suppress

from mapslake.catalog.ckan.package import Package, describe_package
from mapslake.catalog.releases.records import find_approval
from mapslake.catalog.releases.tables import NotPublishableError, find_table
from mapslake.db.connection import fetch_value
from mapslake.hashes import hash_values
from mapslake.lake import Lake
from mapslake.registry.load import Registry
from mapslake.resources import read_sql


def list_tables(lake: Lake, among: Sequence[str] | None) -> list[str]:
    """Return the tables that CKAN may have got: those that were ever approved."""
    query = "SELECT DISTINCT dataset FROM datastore.decisions WHERE verdict = 'approved' ORDER BY 1"
    return [name for (name,) in lake.db.execute(query) if among is None or name in among]


def plan_package(lake: Lake, name: str) -> Package | None:
    """None if nothing may be public. A withdrawal does not need the spec to be valid."""
    if approval := find_approval(lake.db, name):
        table = find_table(Registry(lake.settings), name, approval.release.datasets)
        query = "SELECT column_name, description FROM datastore.descriptions WHERE dataset = %s"
        with suppress(NotPublishableError):
            return describe_package(table, approval, dict(lake.db.execute(query, [name])))
    return None


def is_ckan_behind(lake: Lake, name: str) -> bool:
    if not (lake.settings.ckan_url and list_tables(lake, [name])):
        return False
    return not is_synced(lake, name, plan_package(lake, name))


def is_synced(lake: Lake, name: str, package: Package | None) -> bool:
    parameters = {"dataset": name, "fingerprint": fingerprint_package(lake, package)}
    return bool(fetch_value(lake.db, read_sql("ckan/is_synced"), parameters))


def fingerprint_package(lake: Lake, package: Package | None) -> str:
    content = package and (package.approval.path, package.fields, package.descriptions)
    return hash_values(lake.settings.ckan_url, content)
