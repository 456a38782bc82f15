"""Shapefile, GeoJSON and TopoJSON, in any projection."""

import io
import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from zipfile import ZipFile

import pyogrio
from geopandas import GeoDataFrame, GeoSeries
from pyogrio.errors import DataLayerError, DataSourceError
from pyproj.exceptions import CRSError
from shapely.errors import ShapelyError
from shapely.geometry import shape

from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import Table
from mapslake.parse.readers.typed import make_table, tabulate, write_column


def read_geojson(source: Source, document: dict[str, Any]) -> Iterator[Table]:
    records, shapes = [], []
    for n, feature in enumerate(document.get("features") or [], 1):
        try:
            shapes.append(shape(feature["geometry"]) if feature.get("geometry") else None)
            records.append({"id": feature["id"]} if "id" in feature else {})
            records[-1].update(feature.get("properties") or {})
        except (ShapelyError, AttributeError, LookupError, TypeError, ValueError) as error:
            raise source.error(f"feature {n} is not valid GeoJSON ({error}). Correct it.") from None
    if records:
        yield _add_geometry(source, tabulate(records), GeoSeries(shapes), _read_crs(document))


def read_topojson(source: Source, document: dict[str, Any]) -> Iterator[Table]:
    for name in source.select("records", list(document.get("objects", ()))):
        # GDAL gets no `crs`: if that is a link, it would download it.
        parts = {key: document[key] for key in ("type", "transform", "arcs") if key in document}
        data = json.dumps(parts | {"objects": {name: document["objects"][name]}}).encode()
        table = tabulate_frame(source, _read_frame(source, data), _read_crs(document))
        yield replace(table, location={"records": name})


def read_shapefile(source: Source, parts: dict[str, bytes]) -> Table:
    """Read a shapefile from its parts, by extension."""
    from bs4 import UnicodeDammit

    if missing := sorted({"shx", "dbf"} - set(parts)):
        raise source.error(f"the shapefile lacks its .{missing[0]} file. Add it to the archive.")
    encoding = source.read.encoding
    if not encoding and "cpg" not in parts:
        records = parts["dbf"][int.from_bytes(parts["dbf"][8:10], "little") :]
        encoding = UnicodeDammit(records, user_encodings=["utf-8", "cp1252"]).original_encoding
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for extension, data in parts.items():
            archive.writestr(f"map.{extension}", data)
    return tabulate_frame(source, _read_frame(source, packed.getvalue(), encoding))


def tabulate_frame(source: Source, frame: GeoDataFrame, crs: str | None = None) -> Table:
    if not isinstance(frame, GeoDataFrame):
        raise source.error("the map has no shapes. Download it again.")
    names = [name for name in frame if name != frame.geometry.name]
    table = make_table(names, (write_column(frame[name].to_numpy(object)) for name in names))
    return _add_geometry(source, table, frame.geometry, crs or frame.crs)


def _read_frame(source: Source, data: bytes, encoding: str | None = None) -> GeoDataFrame:
    try:
        return pyogrio.read_dataframe(data, encoding=encoding, on_invalid="fix")
    except (DataSourceError, DataLayerError) as error:
        raise source.error(f"the map is damaged ({error}). Download it again.") from None


def _read_crs(document: dict[str, Any]) -> str | None:
    crs = document.get("crs")
    return crs.get("properties", {}).get("name") if isinstance(crs, dict) else None


def _add_geometry(source: Source, table: Table, shapes: GeoSeries, declared: Any) -> Table:
    advice = "Set `read.crs` to its projection, such as EPSG:32632."
    try:
        crs = source.read.crs or declared or 4326
        shapes = shapes.set_crs(crs, allow_override=True).to_crs(4326)
    except CRSError as error:
        raise source.error(f"its projection is unknown ({error}). {advice}") from None
    if (abs(shapes.total_bounds) > [180.001, 90.001, 180.001, 90.001]).any():
        raise source.error(f"its coordinates are not longitudes and latitudes. {advice}")
    shapes = shapes.set_axis(range(1, len(shapes) + 1))
    cells, native = table.cells.reindex(shapes.index), table.native
    is_point = (shapes.count_coordinates() == 1).to_numpy()
    if is_point.any() and native is not None:
        native, corners = native.reindex(shapes.index), shapes.bounds
        for name, corner in (("longitude", "minx"), ("latitude", "miny")):
            cells[name], native[name] = write_column(corners[corner].where(is_point).tolist())
    return replace(table, cells=cells, native=native, geometry=shapes)
