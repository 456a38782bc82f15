"""A map as SVG: the outlines of areas, and their values sorted into a few classes."""

import math
from collections import Counter
from dataclasses import dataclass
from datetime import date
from html import escape
from typing import Any

import numpy as np
import shapely
from markupsafe import Markup

from mapslake.db.connection import Connection
from mapslake.errors import MapslakeError
from mapslake.registry.spec import DatasetSpec
from mapslake.research.places import add_geometry, choose_places
from mapslake.research.request import Target
from mapslake.silver.read import list_editions
from mapslake.silver.weights import open_reconciler
from mapslake.territories.history import in_force, load_history
from mapslake.territories.version import find_territories_version
from mapslake.web.dashboard.pages import write_value
from mapslake.web.dashboard.site import Site

CLASSES = 6
_SIZE = 2000
"""Whole units along the longer side: about 600 m each for Italy."""


@dataclass(frozen=True)
class Outlines:
    width: int
    height: int
    paths: dict[str, str]
    """By ISTAT code."""


@dataclass(frozen=True)
class Map:
    outlines: Outlines
    shapes: Markup
    legend: list[tuple[str, str, int]]
    """Each class's style, label and number of areas."""
    undrawn_count: int
    """Rows of gold that have no outline."""


def find_outlines(site: Site, spec: DatasetSpec, year: int) -> Outlines:
    """They are drawn once for all the days on which the areas and their comuni are the same."""
    db, level, on_date = site.open().db, spec.territory.level, date.today()
    if level != "comune":  # Gold leaves these on the areas of their own date.
        editions = list_editions(db, spec.id, [year])
        on_date = max((edition.geography.on_date for edition in editions), default=on_date)
    try:
        codes = in_force(load_history(db).codes, on_date)
        codes = codes.loc[codes["level"].isin([level, "comune"]), "identifier"]
        key = level, find_territories_version(db), " ".join(sorted(codes.tolist()))
        return site.outlines.get(key, lambda: _draw_outlines(db, level, on_date))
    except MapslakeError:
        return Outlines(0, 0, {})  # The page says that the lake has no boundaries for it.


def _draw_outlines(db: Connection, level: str, on_date: date) -> Outlines:
    places = choose_places(open_reconciler(db), Target(on_date, level), [])
    table = add_geometry(db, places.names, places).dropna(subset="geometry")
    if table.empty:
        return Outlines(0, 0, {})
    west, south, east, north = table.total_bounds
    stretch = np.array([math.cos(math.radians((south + north) / 2)), -1])
    extent = abs(stretch) * (east - west, north - south)
    scale = _SIZE / extent.max()
    shapes = shapely.transform(
        table.geometry.array, lambda p: (p - (west, north)) * stretch * scale
    )
    parts, owners = shapely.get_parts(shapely.simplify(shapes, 1.2), return_index=True)
    rings, ring_parts = shapely.get_rings(parts, return_index=True)
    codes = table["codice_istat"].to_numpy()[owners[ring_parts]]
    points = shapely.get_coordinates(rings).round().astype(int)
    steps = [f"{x} {y}" for x, y in np.diff(points, axis=0).tolist()]
    paths, start = dict.fromkeys(codes, ""), 0
    for code, end in zip(codes, shapely.get_num_coordinates(rings).cumsum().tolist(), strict=True):
        x, y = points[start]
        paths[code] += f"M{x} {y}l{' '.join(steps[start : end - 2])}z".replace(" -", "-")
        start = end
    width, height = np.ceil(extent * scale).astype(int).tolist()
    return Outlines(width, height, paths)


def draw_map(outlines: Outlines, cells: list[dict[str, Any]], is_number: bool) -> Map:
    filled = [cell for cell in cells if cell["value"] is not None]
    values = [cell["value"] for cell in filled]
    classes, labels = _classify_numbers(values) if is_number else _classify_texts(values)
    style_of = {cell["code"]: style for cell, style in zip(filled, classes, strict=True)}
    by_code = {cell["code"]: cell for cell in cells}
    # Written here because a template takes several times as long over 7,900 shapes.
    shapes = []
    for code, path in outlines.paths.items():
        title = f"{code}: no row"
        if cell := by_code.get(code):
            note = "" if cell["status"] == "observed" else f" ({cell['status']})"
            title = f"{cell['name']}: {write_value(cell['value'])}{note}"
        link = f' data-code="{escape(code)}"' if cell else ""
        style = style_of.get(code, "blank")
        shapes.append(
            f'<path class="{style}"{link} d="{path}"><title>{escape(title)}</title></path>'
        )
    counts = Counter(classes)
    legend = [(style, label, counts[style]) for style, label in labels.items()]
    if blank_count := len((outlines.paths.keys() | by_code.keys()) - style_of.keys()):
        legend.append(("blank", "no figure", blank_count))
    return Map(outlines, Markup("".join(shapes)), legend, len(by_code.keys() - outlines.paths))


def _classify_numbers(numbers: list[Any]) -> tuple[list[str], dict[str, str]]:
    """Classes of about equal size, each labelled with its own least and greatest value."""
    values = np.array(numbers)
    tops = np.unique(values)
    if len(tops) > CLASSES:
        shares = np.arange(1, CLASSES + 1) / CLASSES
        tops = np.unique(np.quantile(values, shares, method="inverted_cdf"))
    ranks = tops.searchsorted(values)
    styles = [f"q{shade:.0f}" for shade in np.linspace(CLASSES - 1, 0, len(tops))[::-1]]
    labels = {
        style: " to ".join(dict.fromkeys(map(write_value, (values[ranks == rank].min(), top))))
        for rank, (style, top) in enumerate(zip(styles, tops, strict=True))
    }
    return [styles[rank] for rank in ranks.tolist()], labels


def _classify_texts(values: list[Any]) -> tuple[list[str], dict[str, str]]:
    commonest = sorted(value for value, _ in Counter(values).most_common(CLASSES))
    styles = {value: f"c{rank}" for rank, value in enumerate(commonest)}
    labels = {style: write_value(value) for value, style in styles.items()}
    classes = [styles.get(value, "others") for value in values]
    return classes, labels | ({"others": "other values"} if "others" in classes else {})
