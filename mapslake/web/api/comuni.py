"""Routes about comuni."""

from typing import Annotated, Literal

import msgspec
import shapely
from fastapi import APIRouter, HTTPException, Path, Query, Response
from pydantic import Field

from mapslake.errors import MapslakeError
from mapslake.research.lookup import look_up
from mapslake.research.request import read_years, require_among
from mapslake.statuses import status_column
from mapslake.territories.history import load_history
from mapslake.territories.spelling import fold
from mapslake.web.api.access import Caller
from mapslake.web.api.atlas import IDENTITY, Atlas, follow_code, load_atlas, read_version
from mapslake.web.api.replies import (
    GEOJSON,
    MAX_LIMIT,
    Json,
    Page,
    Paging,
    Parameters,
    link_next,
    reply_json,
    reply_page,
)
from mapslake.web.api.tables import (
    find_notes,
    find_visible,
    list_plain_columns,
    require_visible,
)

router = APIRouter(prefix="/comuni", tags=["Comuni"])

Code = Annotated[
    str,
    Path(
        max_length=40, description="An ISTAT or cadastral code, of today or of any day since 1991"
    ),
]


class Shaped(Parameters):
    format: Literal["json", "geojson"] = "json"


class Search(Paging, Shaped):
    name: str | None = Field(None, description="Part of a name, present or former")
    point: str | None = Field(None, description="longitude,latitude")
    bbox: str | None = Field(None, description="west,south,east,north")
    provincia: str | None = Field(None, description="Its code, abbreviation or name")
    regione: str | None = Field(None, description="Its code or name")


class Series(Paging):
    variable: str = Field(description="Such as mef_irpef.contribuenti")
    years: str | None = Field(None, description="Such as 2011,2019-2023")
    limit: int = Field(MAX_LIMIT, ge=1, le=MAX_LIMIT)


@router.get("", response_model=Page)
def search_comuni(visit: Caller, asked: Annotated[Search, Query()]) -> Response:
    """Today's comuni that meet every condition: the best match first, or else by code."""
    with visit.backend.readers.connection() as db:
        atlas = load_atlas(visit, db)
    found = atlas.find_named(asked.name) if asked.name else list(range(len(atlas.comuni)))
    for shape in filter(None, (_read_point(asked.point), _read_box(asked.bbox))):
        touching = atlas.find_touching(shape)
        found = [position for position in found if position in touching]
    for level, text in (("provincia", asked.provincia), ("regione", asked.regione)):
        if text:
            code = _find_area(visit, atlas, level, text)
            found = [at for at in found if atlas.comuni[at][f"codice_{level}"] == code]
    shown = found[asked.window]
    if asked.format == "json":
        items = [atlas.comuni[position] for position in shown]
        return reply_page(visit, asked, len(found), items, release=atlas.release_hash)
    collection = {
        "type": "FeatureCollection",
        "release": atlas.release_hash,
        "total": len(found),
        "next": link_next(visit, asked, len(found)),
        "features": _draw_features(atlas, [atlas.comuni[position] for position in shown]),
    }
    return reply_json(visit, collection, GEOJSON)


@router.get("/{code}")
def get_comune(visit: Caller, code: Code, asked: Annotated[Shaped, Query()]) -> Response:
    """A comune, with its row of `comuni_aggregati` once that is built.

    An old code gives its successor, and `successor_of` says so.
    """
    with visit.backend.readers.connection() as db:
        atlas = load_atlas(visit, db)
        steps = [
            step for step in follow_code(visit.backend, db, code) if step[0] in atlas.positions
        ]
        if not steps:
            raise HTTPException(404, f"The approved release has no comune for the code {code!r}.")
        code, former = steps[0]
        rows: list[Json] = []
        if mart := find_visible(visit, db, "comuni_aggregati"):
            _, rows = mart.read(list_plain_columns(mart), {"codice_istat": [code]}, slice(0, 1))
    own = atlas.comuni[atlas.positions[code]] | {
        "successor_of": former,
        "release": atlas.release_hash,
    }
    comune = own | {name: value for row in rows for name, value in row.items() if name not in own}
    if asked.format == "geojson":
        return reply_json(visit, _draw_features(atlas, [comune])[0], GEOJSON)
    return reply_json(visit, comune)


@router.get("/{code}/history")
def get_history(visit: Caller, code: Code) -> Response:
    """The mergers, splits, codes and names of each comune that has had this code or name."""
    visit.require_trust("the history of comuni")

    def tell() -> object:
        with visit.backend.researcher.connection() as db:
            return look_up(load_history(db), code)

    with visit.backend.readers.connection() as db:
        version = read_version(db)
    return reply_json(visit, {"items": visit.backend.small.get((*version, code), tell)})


@router.get("/{code}/series", response_model=Page)
def get_series(visit: Caller, code: Code, asked: Annotated[Series, Query()]) -> Response:
    """One variable through time, carried over mergers, each value with its status."""
    dataset, _, name = asked.variable.lower().partition(".")
    if not name:
        raise MapslakeError("Name the variable as dataset.variable. See /api/v1/variables.")
    with visit.backend.readers.connection() as db:
        table = require_visible(visit, db, dataset)
        notes = find_notes(visit.backend, db, table)
        variables = [column for column in table.types if status_column(column) in table.types]
        require_among(f"variable of {dataset} named", name, variables)
        if not {"anno", *IDENTITY[:2]} <= table.types.keys():
            raise MapslakeError(f"{dataset} has no series. See /api/v1/datasets/{dataset}/rows.")
        years = {"anno": read_years(asked.years) or ()} if asked.years else {}
        columns = [*dict.fromkeys([*IDENTITY[:2], *table.keys]), name, status_column(name)]
        # A table older than a merger still has the comune itself.
        steps = follow_code(visit.backend, db, code)
        held = (s for s in steps if table.read(columns, {"codice_istat": [s[0]]}, slice(0, 1))[0])
        own, former = next(held, (None, None))
        if own is None:
            raise HTTPException(404, f"{dataset} has no rows for the comune {code}.")
        total, rows = table.read(columns, {"codice_istat": [own], **years}, asked.window)
    extras = {"variable": notes.get(name), "successor_of": former, "release": table.release_hash}
    return reply_page(visit, asked, total, rows, **extras)


def _draw_features(atlas: Atlas, comuni: list[Json]) -> list[Json]:
    shapes = atlas.shapes[[atlas.positions[comune["codice_istat"]] for comune in comuni]]
    return [
        {
            "type": "Feature",
            "id": comune["codice_istat"],
            "properties": comune,
            "geometry": text and msgspec.Raw(text),
        }
        for comune, text in zip(
            comuni, shapely.to_geojson(shapely.orient_polygons(shapes)), strict=True
        )
    ]


def _find_area(visit: Caller, atlas: Atlas, level: str, text: str) -> str:
    def index() -> dict[str, str]:
        columns = [column for column in IDENTITY if column.endswith(level)]
        pairs = {(c[column], c[f"codice_{level}"]) for c in atlas.comuni for column in columns}
        names = ((part, code) for name, code in pairs if name for part in (name, *name.split("/")))
        return {fold(name).lstrip("0"): code for name, code in sorted(names)}

    codes, wanted = visit.backend.small.get((atlas, level), index), fold(text).lstrip("0")
    require_among(level, wanted, codes)
    return codes[wanted]


def _read_point(text: str | None) -> shapely.Geometry | None:
    return shapely.Point(_read_degrees(text, "point", "longitude,latitude")) if text else None


def _read_box(text: str | None) -> shapely.Geometry | None:
    if not text:
        return None
    west, south, east, north = _read_degrees(text, "bbox", "west,south,east,north")
    if west >= east or south >= north:
        raise MapslakeError("In bbox, west must be less than east, and south less than north.")
    return shapely.box(west, south, east, north)


def _read_degrees(text: str, parameter: str, form: str) -> list[float]:
    try:
        numbers = [float(part) for part in text.split(",")]
    except ValueError:
        numbers = []
    is_on_earth = all(abs(number) <= (180, 90)[at % 2] for at, number in enumerate(numbers))
    if len(numbers) != len(form.split(",")) or not is_on_earth:
        raise MapslakeError(f"{parameter} takes {form} in degrees with a decimal point: {text!r}.")
    return numbers
