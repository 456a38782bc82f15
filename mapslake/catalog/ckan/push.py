"""Makes CKAN match a package. Each step first looks, so a repeat changes nothing."""

import csv
import io
import uuid
from contextlib import suppress
from typing import Any

from mapslake.catalog.ckan.client import (
    CkanClient,
    CkanError,
    Files,
    NotFoundError,
    UnavailableError,
)
from mapslake.catalog.ckan.package import Package, escape_markdown
from mapslake.catalog.ckan.resources import Resource, list_resources
from mapslake.lake import Lake

MARK = "mapslake_table"
_SHA256 = "http://spdx.org/rdf/terms#checksumAlgorithm_sha256"
# Left to guess, CKAN would store the code 001001 as the number 1001.
_DATASTORE_TYPES = {
    **dict.fromkeys(("smallint", "integer", "bigint"), "bigint"),
    **dict.fromkeys(("real", "double precision", "numeric"), "float8"),
    "boolean": "bool",
    "date": "date",
}

Remote = dict[str, Any]


def push_package(ckan: CkanClient, lake: Lake, package: Package) -> bool:
    """Return whether anything had to change."""
    name = package.approval.release.table
    remote = _find_package(ckan, name)
    if remote and remote.get(MARK) != name:
        raise CkanError(
            f"CKAN has a dataset named {name} that mapslake did not make. Rename that one."
        )
    if remote and remote.get("version") and (remote["private"] or remote["state"] != "active"):
        raise CkanError(
            "Somebody hid it in CKAN, and it stays hidden. Make it public there, or withdraw it."
        )
    resources = list_resources(lake.storage, package)
    remote = remote or _create_package(ckan, lake.settings.ckan_organization, package)
    is_revised = _revise_package(ckan, remote, package, list(resources.values()))
    preview = resources["preview"]
    return _fill_preview(ckan, _name_resource(remote, preview), preview, package) or is_revised


def take_down(ckan: CkanClient, name: str, *, is_in_doubt: bool) -> bool:
    """Make it private. Its addresses, and what people added, return with the next approval."""
    remote = _find_package(ckan, name)
    if not remote or remote.get(MARK) != name:
        return False
    # A call that timed out may yet arrive. After this write it no longer matches, and fails.
    if is_in_doubt or remote.get("version") or not remote["private"]:
        # Having no version tells a package that we hid from one that a person hid.
        ckan.call("package_patch", id=remote["id"], private=True, version="")
    return not remote["private"]


def _find_package(ckan: CkanClient, name: str) -> Remote | None:
    try:
        return dict(ckan.call("package_show", id=name))
    except NotFoundError:
        return None


def _create_package(ckan: CkanClient, organization: str | None, package: Package) -> Remote:
    """It is private until it has its files."""
    schema = ckan.call("scheming_dataset_schema_show", type="dataset", expanded=False)
    if MARK not in [field["field_name"] for field in schema["dataset_fields"]]:
        raise UnavailableError("CKAN lacks the dataset schema in deploy/ckan. Install it there.")
    name = package.approval.release.table
    fields = {"name": name, MARK: name, "owner_org": organization or _find_organization(ckan)}
    return dict(
        ckan.call("package_create", **package.fields | fields | {"version": ""}, private=True)
    )


def _find_organization(ckan: CkanClient) -> str:
    names = [
        o["name"] for o in ckan.call("organization_list_for_user", permission="create_dataset")
    ]
    if not names:  # CKAN takes the holder of a wrong token for an anonymous visitor.
        raise UnavailableError(
            "CKAN refused the token. MAPSLAKE_CKAN_TOKEN must be a valid token of an editor of an "
            "organization."
        )
    if len(names) > 1:
        raise UnavailableError(f"Set MAPSLAKE_CKAN_ORGANIZATION to one of {', '.join(names)}.")
    return str(names[0])


def _revise_package(
    ckan: CkanClient, remote: Remote, package: Package, resources: list[Resource]
) -> bool:
    """Files and metadata go in one call, so that no reader gets a mix of two releases."""
    update = _list_changes(remote, package.fields | {"private": False, "state": "active"})
    # CKAN merges this list with its own by position, so people's resources stay as they are.
    known = {resource["id"]: resource for resource in remote["resources"]}
    changes: dict[str, Remote] = {resource_id: {} for resource_id in known}
    files: Files = {}
    for resource in resources:
        resource_id = _name_resource(remote, resource)
        fields = {
            "id": resource_id,
            "name": resource.name,
            "description": resource.description,
            "format": resource.format,
            "license": package.licence_iri,
            "hash": resource.sha256,
            "hash_algorithm": _SHA256,
        }
        changes[resource_id] = _list_changes(known.get(resource_id, {}), fields)
        if "hash" in changes[resource_id]:
            position = list(changes).index(resource_id)
            files[f"update__resources__{position}__upload"] = resource.file_name, resource.read()
    if any(changes.values()):
        update["resources"] = list(changes.values())
    if update:
        match = {key: remote[key] for key in ("id", "metadata_modified")}
        ckan.call("package_revise", files, match=match, update=update)
    return bool(update)


def _fill_preview(ckan: CkanClient, resource_id: str, preview: Resource, package: Package) -> bool:
    fields = [
        {
            "id": "j_" if column.name == "j" else column.name,  # CKAN's own query uses that name.
            "type": _DATASTORE_TYPES.get(column.sql_type, "text"),
            "info": {
                "notes": escape_markdown(package.descriptions[column.name]),
                "preview_sha256": preview.sha256,
            },
        }
        for column in package.approval.release.columns
    ]
    with suppress(NotFoundError):
        found = ckan.call("datastore_search", resource_id=resource_id, limit=0)["fields"][1:]
        if [(f["id"], f.get("info")) for f in found] == [(f["id"], f["info"]) for f in fields]:
            return False
        ckan.call("datastore_delete", resource_id=resource_id, force=True)
    views = ckan.call("resource_view_list", id=resource_id)
    if not any(view["view_type"] == "datatables_view" for view in views):
        view = {"title": "Table", "view_type": "datatables_view"}
        ckan.call("resource_view_create", resource_id=resource_id, **view)
    _, *rows = csv.reader(io.StringIO(preview.read().decode(), newline=""))
    records = [{f["id"]: cell or None for f, cell in zip(fields, row, strict=True)} for row in rows]
    # Last and in one transaction: its presence shows that the publication came to its end.
    ckan.call(
        "datastore_create", resource_id=resource_id, fields=fields, records=records, force=True
    )
    return True


def _name_resource(remote: Remote, resource: Resource) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_URL, f"{remote['id']}/{resource.role}"))


def _list_changes(remote: Remote, wanted: Remote) -> Remote:
    return {key: value for key, value in wanted.items() if (remote.get(key) or "") != (value or "")}
