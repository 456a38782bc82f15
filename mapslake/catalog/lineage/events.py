"""What one stage read and wrote, as OpenLineage datasets: for Airflow, the CLI and OpenMetadata."""

from dataclasses import dataclass, field
from datetime import datetime
from urllib.parse import urlsplit

from mapslake.batches import Batch, BatchFile, find_batches
from mapslake.catalog.lineage.datasets import list_headers
from mapslake.catalog.lineage.facets import (
    Identity,
    Json,
    without_nulls,
    write_facets,
    write_input_field,
    write_schema,
)
from mapslake.catalog.lineage.nodes import Column, Node
from mapslake.catalog.lineage.state import read_states
from mapslake.db.connection import fetch_value
from mapslake.lake import Lake
from mapslake.registry.addresses import fill, redact
from mapslake.registry.spec import DatasetSpec
from mapslake.resources import read_sql

_ARCHIVED = "id IN (SELECT batch_id FROM bronze.ingestion_log WHERE created_at >= %s)"
_LOADED = "processed_at >= %s AND status = 'loaded'"
_IN_USE = (
    "status = 'loaded' AND (id IN (SELECT batch_id FROM silver.editions WHERE closed_by IS NULL)"
    " OR id NOT IN (SELECT batch_id FROM silver.loads))"  # The foundation's have no loads.
)


@dataclass
class _Dataset:
    """A table, or one of the files of a bronze or source node."""

    identity: Identity
    columns: dict[str, Column] = field(default_factory=dict)
    description: str | None = None
    version: str | None = None
    statistics: Json = field(default_factory=dict)
    assertions: list[Json] = field(default_factory=list)

    def write(self, lineage: Json | None = None) -> Json:
        facets = write_facets(
            schema=write_schema(self.columns) if self.columns else None,
            documentation={"description": self.description},
            version={"datasetVersion": self.version},
            columnLineage=lineage and {"fields": lineage},
        )
        return {"namespace": self.identity[0], "name": self.identity[1], "facets": facets}


def describe_stage(lake: Lake, nodes: list[Node], stage: str, since: datetime | None) -> Json:
    """Return the `inputs` and `outputs` of a job's stage that began at `since`.

    With None, return those behind everything that the lake holds now.
    """
    archives = {node.short_name: node for node in nodes if node.layer == "bronze"}
    files = [
        (archives[batch.dataset], batch, file)
        for batch in _find_touched(lake, list(archives), stage, since)
        for file in batch.files
    ]
    read: dict[str, list[_Dataset]] = {node.name: [] for node in archives.values()}
    written = []
    for node, batch, file in files:
        archived = _describe_file(lake, node, batch, file)
        if stage == "download":
            origins = {f"source.{batch.dataset}": _describe_origin(node, batch, file, archived)}
            written.append(_write_output(archived, origins))
            read[node.name] += origins[f"source.{batch.dataset}"]
        else:
            read[node.name].append(archived)

    by_name = {node.name: node for node in nodes}
    states = read_states(lake.db, nodes[0].job, nodes) if nodes else {}
    for node in nodes:
        state = states.get(node.name)
        if node.stage != stage or not state or (since and state.changed_at < since):
            continue
        for parent in node.parents:
            known = by_name.get(parent)
            table = _Dataset(identify(lake, parent), known.columns if known else {})
            table.version = states[parent].version if parent in states else None
            read.setdefault(parent, [table])
        table = _Dataset(identify(lake, node.name), node.columns, node.description, state.version)
        table.statistics = {"rowCount": state.row_count}
        written.append(_write_output(table, read))
    inputs = {dataset.identity: dataset for group in read.values() for dataset in group}
    return {"inputs": list(map(_write_input, inputs.values())), "outputs": written}


def identify(lake: Lake, node: str) -> Identity:
    """Name a table or a package as OpenLineage's conventions ask."""
    if node.startswith("ckan."):
        query = "SELECT url FROM datastore.ckan_packages WHERE dataset = %s"
        return _split_address(fetch_value(lake.db, query, [node.removeprefix("ckan.")]))
    info = lake.db.info
    host = "localhost" if info.host.startswith("/") else info.host
    return f"postgres://{host}:{info.port}", f"{info.dbname}.{node}"


def _find_touched(
    lake: Lake, datasets: list[str], stage: str, since: datetime | None
) -> list[Batch]:
    conditions = {
        "download": _ARCHIVED,
        "parse": "processed_at >= %s",
        "check": "processed_at >= %s",
        "upsert_silver": _LOADED,
        "build": _LOADED,
    }
    if stage not in conditions:
        return []
    if since is None:
        return find_batches(lake, f"dataset = ANY(%s) AND {_IN_USE}", datasets)
    return find_batches(lake, f"dataset = ANY(%s) AND {conditions[stage]}", datasets, since)


def _describe_file(lake: Lake, node: Node, batch: Batch, file: BatchFile) -> _Dataset:
    columns = node.columns
    if isinstance(node.spec, DatasetSpec):
        entry = node.spec.find_entry(file.entry, file.name, batch.year)
        sought = {headers[0] for _, headers in list_headers(node.spec, entry)}
        columns = {name: column for name, column in columns.items() if name in sought}
    place = lake.storage / file.path
    identity = ("file", place.path) if lake.storage.is_local else _split_address(str(place))
    query = "SELECT rows_loaded + rows_set_aside + rows_rejected FROM bronze.batches WHERE id = %s"
    rows = fetch_value(lake.db, query, [batch.id]) if len(batch.files) == 1 else None
    checks = lake.db.execute(read_sql("lineage/latest_checks"), [[batch.id]])
    assertions = [
        without_nulls(
            {
                "assertion": metric,
                "name": name,
                "success": outcome == "passed",
                "severity": "warn" if outcome == "warned" else "error",
                "actual": None if measured is None else f"{measured:g}",
                "column": None if column is None else _find_header(node, batch, file, column),
            }
        )
        for _, name, metric, column, outcome, measured in checks
    ]
    statistics = {"rowCount": rows, "size": file.size_bytes}
    return _Dataset(
        identity, columns, f"An edition of {batch}", file.sha256, statistics, assertions
    )


def _find_header(node: Node, batch: Batch, file: BatchFile, column: str) -> str | None:
    if not isinstance(node.spec, DatasetSpec):
        return None
    entry = node.spec.find_entry(file.entry, file.name, batch.year)
    return next((h[0] for name, h in list_headers(node.spec, entry) if name == column), None)


def _describe_origin(node: Node, batch: Batch, file: BatchFile, copy: _Dataset) -> list[_Dataset]:
    """A file from a mirror is traced to the address that it stands for; an upload, to none."""
    assert node.spec
    entry = node.spec.find_entry(file.entry, file.name, batch.year)
    address = file.url or (entry.address and fill(entry.address, batch.year))
    if batch.origin == "upload" or not address:
        return []
    note = None if file.url else "Not requested: the lake read a copy in its mirror."
    return [_Dataset(_split_address(address), copy.columns, note, file.sha256)]


def _split_address(address: str) -> Identity:
    parts = urlsplit(redact(address))
    name = parts.path.lstrip("/") + (f"?{parts.query}" if parts.query else "")
    return f"{parts.scheme}://{parts.netloc}", name or "/"


def _write_input(dataset: _Dataset) -> Json:
    facets = write_facets(
        inputStatistics=dataset.statistics,
        dataQualityAssertions={"assertions": dataset.assertions or None},
    )
    return dataset.write() | {"inputFacets": facets}


def _write_output(dataset: _Dataset, read: dict[str, list[_Dataset]]) -> Json:
    lineage = {}
    for name, column in dataset.columns.items():
        fields = [
            write_input_field(origin.identity, source.column, column.how)
            for source in column.sources
            for origin in read.get(source.node, ())
            if source.column in origin.columns or not origin.columns
        ]
        if fields:
            lineage[name] = {"inputFields": fields}
    facets = write_facets(outputStatistics=dataset.statistics)
    return dataset.write(lineage) | {"outputFacets": facets}
