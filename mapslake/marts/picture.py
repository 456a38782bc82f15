"""A national map of the levels and the local systems."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from pathlib import Path

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFont

from mapslake.db.connection import Connection
from mapslake.errors import MapslakeError
from mapslake.gold.table import read_columns
from mapslake.marts.dls.country import Country, Floats

PANEL, MARGIN, OVERSAMPLING = (900, 1150), 30, 2
LEVEL_COLOURS = {
    "metropolitan": "#67000d",
    "urban": "#e0402c",
    "semi-urban": "#f8b070",
    "rural": "#e6e4dc",
}
SYSTEM_COLOURS = ("#7fb3d5", "#f7dc8a", "#9fd3a5", "#e8a39c", "#c1aedb", "#c9c9c9")
CREDIT = "Boundaries: ISTAT. Rules: the MAPS project. Labels and estimated times: mapslake."


def draw_map(db: Connection, path: Path) -> None:
    query = "SELECT codice_istat, attractor_level, cluster_id FROM gold.dls_attractors ORDER BY 1"
    rows = db.execute(query).fetchall() if read_columns(db, "dls_attractors") else []
    if not rows or [row[0] for row in rows] != list((country := Country(db)).codes):
        raise MapslakeError("gold.dls_attractors is not built. `mapslake run marts` says why.")
    codes, labels, systems = zip(*rows, strict=True)
    colours = _colour_apart(systems, country)
    levels = _draw_panel(country, [LEVEL_COLOURS[label] for label in labels])
    areas = _draw_panel(country, [colours[system] for system in systems])
    pen = ImageDraw.Draw(areas)
    heads = [int(code) == system for code, system in zip(codes, systems, strict=True)]
    for x, y in _to_pixels(country, country.points_km[heads] * 1000):
        pen.circle((x, y), 1.5 * OVERSAMPLING, "#222222")

    image = Image.new("RGB", (2 * PANEL[0], PANEL[1]))
    for position, panel in enumerate((levels, areas)):
        image.paste(panel.reduce(OVERSAMPLING), (position * PANEL[0], 0))
    pen, large, small = ImageDraw.Draw(image), *map(ImageFont.load_default, (26, 19))
    pen.text((580, 60), "Levels of comuni", "black", large)
    for line, (label, colour) in enumerate(LEVEL_COLOURS.items()):
        top = 105 + 30 * line
        pen.rectangle((580, top, 600, top + 20), colour)
        pen.text((612, top), f"{label}: {labels.count(label):,}", "black", small)
    pen.text((PANEL[0] + 580, 60), f"{len(colours):,} local systems", "black", large)
    pen.text((PANEL[0] + 580, 105), "A dot marks each one's head.", "black", small)
    pen.text((MARGIN, PANEL[1] - 28), CREDIT, "black", small)
    try:
        image.quantize(64, Image.Quantize.FASTOCTREE).save(path, "PNG", optimize=True)
    except OSError as error:
        raise MapslakeError(f"Cannot write {path}: {error.strerror}. Choose another.") from None


def _colour_apart(systems: Sequence[int], country: Country) -> dict[int, str]:
    """Give each system the first colour that none of its neighbours has."""
    neighbours = defaultdict(set)
    for first, second in np.array(systems)[country.neighbours].T.tolist():
        neighbours[first].add(second)
    numbers: dict[int, int] = {}
    for system in sorted(set(systems), key=lambda each: (-len(neighbours[each]), each)):
        taken = {numbers.get(other) for other in neighbours[system]}
        numbers[system] = next(number for number in count() if number not in taken)
    return {system: SYSTEM_COLOURS[n % len(SYSTEM_COLOURS)] for system, n in numbers.items()}


def _draw_panel(country: Country, colours: Sequence[str]) -> Image.Image:
    panel = Image.new("RGB", (PANEL[0] * OVERSAMPLING, PANEL[1] * OVERSAMPLING), "white")
    pieces, owners = shapely.get_parts(country.projected, return_index=True)
    rings = shapely.get_exterior_ring(pieces)
    points, numbers = shapely.get_coordinates(rings, return_index=True)
    outlines = np.split(_to_pixels(country, points), np.flatnonzero(np.diff(numbers)) + 1)
    pen = ImageDraw.Draw(panel)
    for piece in np.argsort(-shapely.area(shapely.polygons(rings))):  # Enclaves go on top.
        pen.polygon(outlines[piece].ravel().tolist(), colours[owners[piece]])
    return panel


def _to_pixels(country: Country, points_m: Floats) -> Floats:
    west, south, east, north = shapely.total_bounds(country.projected)
    scale = min((np.array(PANEL) - 2 * MARGIN) / (east - west, north - south))
    return np.array(((points_m - (west, north)) * (scale, -scale) + MARGIN) * OVERSAMPLING)
