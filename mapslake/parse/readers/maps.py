"""Shapefile, GeoJSON, TopoJSON and GeoPackage, in any projection."""

from collections.abc import Iterator

import pyogrio

from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import Table
from mapslake.parse.readers.typed import make_table


def read_map(source: Source) -> Iterator[Table]:
    frame = pyogrio.read_dataframe(source.read_bytes())
    table = make_table({name: frame[name].tolist() for name in frame if name != "geometry"})
    shapes = frame.geometry if frame.crs else frame.geometry.set_crs(source.read.crs or 4326)
    table.geometry = shapes.to_crs(4326).set_axis(table.cells.index)
    yield table
