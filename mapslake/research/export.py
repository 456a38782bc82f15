"""Gold as a folder of Parquet files with a Frictionless data package: a release."""

import json
import logging
import tempfile
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet

from mapslake.db.connection import Connection, fetch_value
from mapslake.errors import MapslakeError
from mapslake.gold.table import read_columns
from mapslake.hashes import hash_file
from mapslake.marts.store import read_builds, read_sources
from mapslake.reconcile.carry import Reconciler
from mapslake.registry.load import Registry, RunnableSpec
from mapslake.registry.spec import DatasetSpec
from mapslake.registry.telemetry import TelemetrySpec
from mapslake.research.codebook import STATUS_MEANINGS, describe_dataset
from mapslake.research.lookup import build_code_crosswalk
from mapslake.research.places import add_geometry, choose_places
from mapslake.research.request import Target, require_among
from mapslake.research.rights import find_restriction
from mapslake.research.tables import read_gold_table
from mapslake.research.telemetry import export_history
from mapslake.research.writers import write_json, write_parquet
from mapslake.resources import read_sql
from mapslake.territories.history import History, load_history

log = logging.getLogger("mapslake")

DESCRIPTOR, PACKAGE_NAME = "datapackage.json", "mapslake"
_FIELD_TYPES = {
    "int": "integer",
    "dou": "number",
    "boo": "boolean",
    "dat": "date",
    "tim": "datetime",
}
"""By the first letters of an Arrow type."""


def export_gold(
    db: Connection, registry: Registry, folder: Path, tables: Collection[str] = ()
) -> dict[str, Any]:
    """Write these gold tables, or all that may be passed on. Return the package's descriptor."""
    earlier = _list_earlier_files(folder)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".mapslake-") as name, db.transaction():
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        draft = Path(name)
        chosen = dict(_choose_tables(db, registry, tables))
        series = [spec for spec in chosen.values() if isinstance(spec, TelemetrySpec)]
        plain = {t: spec for t, spec in chosen.items() if not isinstance(spec, TelemetrySpec)}
        with ThreadPoolExecutor(2) as pool:  # One table is written while the next is read.
            described = pool.map(partial(_export_table, db, draft), plain, plain.values())
            resources = [r | _describe_mart(db, registry, r["name"]) for r in described]
        for spec in series:
            resources += _export_telemetry(db, draft, spec)
        if db.execute("SELECT FROM silver.territories LIMIT 1").rowcount:
            resources += _export_territories(db, load_history(db), draft)
        package = {
            "name": PACKAGE_NAME,
            "title": "Italian public data, comparable across mergers of comuni",
            "created": datetime.now().astimezone().isoformat(timespec="seconds"),
            "geography_date": str(date.today()),
            "statuses": STATUS_MEANINGS,
            "resources": resources,
        }
        write_json(package, draft / DESCRIPTOR)
        written = [resource["path"] for resource in resources]
        for file in [*written, DESCRIPTOR]:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (draft / file).replace(folder / file)
    for file in earlier.difference(written):
        (folder / file).unlink(missing_ok=True)
    return package


def _list_earlier_files(folder: Path) -> set[str]:
    """Return what an earlier export put in the folder. Nobody else's files are replaced."""
    if not folder.exists() or not any(folder.glob("[!.]*")):
        return set()
    try:
        package = json.loads((folder / DESCRIPTOR).read_bytes())
        if package["name"] == PACKAGE_NAME:
            paths = {resource["path"] for resource in package["resources"]}
            return {p for p in paths if (folder / p).resolve().is_relative_to(folder.resolve())}
    except (OSError, ValueError, KeyError, TypeError):
        pass
    raise MapslakeError(f"{folder} has other files. Export to a new or empty folder.")


def _choose_tables(
    db: Connection, registry: Registry, wanted: Collection[str]
) -> Iterator[tuple[str, RunnableSpec | None]]:
    present = [name for (name,) in db.execute(read_sql("research/list_gold_tables"))]
    for table in wanted:
        require_among("table in gold called", table, present)
    for table in dict.fromkeys(wanted or present):
        if not wanted and (why := _explain_withheld(db, registry, table)):
            log.info("%s is left out: %s. Name it with --table to export it.", table, why)
        else:
            spec = registry.get(table) if table in registry.paths else None
            yield table, spec if isinstance(spec, RunnableSpec) else None


def _explain_withheld(db: Connection, registry: Registry, table: str) -> str | None:
    sources = _list_sources(db, table)
    for source in [table] if sources is None else sources:
        spec = registry.get(source) if source in registry.paths else None
        if isinstance(spec, DatasetSpec):
            why = find_restriction(spec)
        else:
            why = "data is clients' telemetry" if spec else "content is described by no spec"
        if why:
            return f"its {why}" if source == table else f"it is made from {source}, whose {why}"
    mart = read_builds(db).get(table)
    return "it is empty" if mart and not mart.row_count else None


def _list_sources(db: Connection, table: str) -> list[str] | None:
    """Return the datasets in a table that joins several. None for any other."""
    if table != "population_weights":
        return read_sources(db, table)
    query = (
        "SELECT DISTINCT dataset FROM silver.variables"
        " WHERE weight_kind = 'population' AND is_in_spec ORDER BY 1"
    )
    return [dataset for (dataset,) in db.execute(query)]


def _describe_mart(db: Connection, registry: Registry, name: str) -> dict[str, Any]:
    """Every source's licence applies. The territories are ISTAT's."""
    if (sources := _list_sources(db, name)) is None:
        return {}
    specs = [registry.get(source) for source in sources if source in registry.paths]
    licences = sorted({"CC-BY-4.0", *("-".join(spec.licence.split()) for spec in specs)})
    credits = ["ISTAT, territories", *(f"{s.publisher or s.source}, {s.title}" for s in specs)]
    return {
        "title": fetch_value(db, "SELECT obj_description(%s::regclass)", [f"gold.{name}"]) or name,
        "licenses": [{"name": licence} for licence in licences],
        "sources": [{"title": credit} for credit in credits],
    }


def _export_table(
    db: Connection, folder: Path, name: str, spec: DatasetSpec | None
) -> dict[str, Any]:
    table, path = read_gold_table(db, name), folder / f"{name}.parquet"
    book = describe_dataset(db, spec) if spec else None
    if shapes := [column for column, of in read_columns(db, name).items() if of == "geometry"]:
        _write_geoparquet(table, shapes, path)
    else:
        write_parquet(table, path, book)
    if not (spec and book):
        return _describe_file(path, f"gold.{name}")
    resource = _describe_file(path, spec.title, {v["column"]: v for v in book["variables"]})
    keys = ("codice_istat", "anno", "periodo", *spec.dimensions)
    resource["schema"]["primaryKey"] = [key for key in keys if key in table.column_names]
    return resource | {
        "licenses": [{"name": "-".join(spec.licence.split())}],
        "sources": [{"title": spec.publisher or spec.source}],
        **{key: book[key] for key in ("level", "geography_date", "dimensions", "citation")},
        "editions": book["sources"][0]["editions"],
    }


def _export_telemetry(db: Connection, folder: Path, spec: TelemetrySpec) -> list[dict[str, Any]]:
    resources = []
    for path in export_history(db, spec, folder):
        place = path.relative_to(folder)
        resources.append(
            _describe_file(path, spec.title)
            | {
                "name": "-".join(part.split("=")[-1] for part in place.parent.parts),
                "path": place.as_posix(),
                "licenses": [{"name": "-".join(spec.licence.split())}],
                "sources": [{"title": spec.publisher or spec.source}],
            }
        )
    return resources


def _write_geoparquet(table: pa.Table, shapes: list[str], path: Path) -> None:
    import pandas as pd
    from geopandas import GeoDataFrame, GeoSeries

    frame = table.to_pandas(types_mapper=pd.ArrowDtype)
    for column in shapes:
        # GEOS reads hexadecimal text far slower than bytes.
        content = [text and bytes.fromhex(text) for text in table[column].to_pylist()]
        frame[column] = GeoSeries.from_wkb(content, crs=4326)
    GeoDataFrame(frame, geometry=shapes[0]).to_parquet(path, index=False, compression="zstd")


def _export_territories(db: Connection, history: History, folder: Path) -> list[dict[str, Any]]:
    today, crosswalk, comuni = date.today(), folder / "crosswalk.parquet", folder / "comuni.parquet"
    write_parquet(build_code_crosswalk(history, today), crosswalk)
    places = choose_places(Reconciler(history), Target(today), [])
    table = places.names.copy()
    for level in ("provincia", "regione"):
        areas = history.describe(history.map_to_areas(level, today)[table.index].array, today)
        table[[f"codice_{level}", level]] = areas.to_numpy()
    if db.execute("SELECT FROM silver.territory_boundaries LIMIT 1").rowcount:
        add_geometry(db, table, places).to_parquet(comuni, index=False, compression="zstd")
    else:
        write_parquet(table, comuni)
    credit = {"licenses": [{"name": "CC-BY-4.0"}], "sources": [{"title": "ISTAT"}]}
    return [
        _describe_file(crosswalk, "Every ISTAT code since 1991, and its comune today") | credit,
        _describe_file(comuni, "Today's comuni, with simplified boundaries") | credit,
    ]


def _describe_file(
    path: Path, title: str, variables: dict[str, dict[str, Any]] | None = None
) -> dict[str, Any]:
    fields = []
    for field in pyarrow.parquet.read_schema(path):
        kind = "any" if "binary" in str(field.type) else _FIELD_TYPES.get(str(field.type)[:3])
        about = (variables or {}).get(field.name, {})
        keys = {"title": about.get("label")} | {k: about.get(k) for k in ("unit", "rule", "breaks")}
        described = {key: value for key, value in keys.items() if value}
        fields.append({"name": field.name, "type": kind or "string", **described})
    return {
        "name": path.stem,
        "title": title,
        "path": path.name,
        "format": "parquet",
        "mediatype": "application/vnd.apache.parquet",
        "bytes": path.stat().st_size,
        "hash": f"sha256:{hash_file(path)}",
        "schema": {"fields": fields},
    }
