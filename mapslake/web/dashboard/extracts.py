"""Choosing variables, seeing what comes of them, and downloading it."""

import json
import tempfile
from pathlib import Path
from threading import Lock

from fastapi import APIRouter, Response

from mapslake.errors import MapslakeError
from mapslake.registry.spec import DatasetSpec
from mapslake.research import request as asking
from mapslake.research.extract import extract
from mapslake.research.result import Result
from mapslake.research.variables import find_variables
from mapslake.research.writers import WRITERS, write_result
from mapslake.web.dashboard.pages import CurrentVisit, Visit

router = APIRouter(prefix="/extract")

MAX_VARIABLES = 100
ROWS_SHOWN = 10
# The scheduler's API lives in this process too, and must keep its share of memory.
_one_at_a_time = Lock()


@router.get("")
def show_form(visit: CurrentVisit) -> Response:
    asked = visit.request.query_params
    query = "SELECT dataset, min(year), max(year) FROM silver.gold_builds GROUP BY dataset"
    years = {row["dataset"]: row for row in visit.fetch(query)}
    result, fault = None, None
    if asked:
        try:
            with _one_at_a_time:
                result = _extract(visit)
        except MapslakeError as error:
            fault = str(error)
    # The moment is pinned, so that the download is what was shown even if a load comes between.
    pinned = {"as_of": result.codebook["request"]["as_of"]} if result else {}
    return visit.render(
        "extract",
        status_code=400 if fault else 200,
        specs=[
            s for s in visit.specs.load_all()[0] if s.id in years and isinstance(s, DatasetSpec)
        ],
        years=years,
        levels=asking.LEVELS,
        formats=[suffix[1:] for suffix in WRITERS],
        result=result,
        head=result.table.head(ROWS_SHOWN) if result else None,
        fault=fault,
        address={key: asked.getlist(key) for key in _FIELDS} | pinned,
    )


@router.get("/mapslake.{extension}")
def download(visit: CurrentVisit, extension: str) -> Response:
    asking.require_among("format", extension, [*(suffix[1:] for suffix in WRITERS), "json"])
    with _one_at_a_time, tempfile.TemporaryDirectory() as folder:
        result, path = _extract(visit), Path(folder, f"mapslake.{extension}")
        if extension == "json":
            content = json.dumps(result.codebook, indent=2, ensure_ascii=False).encode()
        else:
            write_result(visit.lake.db, result, path)
            content = path.read_bytes()
    headers = {"Content-Disposition": f'attachment; filename="{path.name}"'}
    kind = "text/csv" if extension == "csv" else "application/octet-stream"
    return Response(content, headers=headers, media_type=kind)


_FIELDS = ("variable", "years", "level", "geography", "splits", "per", "by")


def _extract(visit: Visit) -> Result:
    asked, db = visit.request.query_params, visit.lake.db
    given = {key: value.strip() for key, value in asked.items() if value.strip()}
    if not (names := asked.getlist("variable")):
        raise MapslakeError("Tick at least one variable.")
    if len(find_variables(db, visit.specs, names)) > MAX_VARIABLES:
        raise MapslakeError(
            f"This page takes {MAX_VARIABLES} variables. For more, use `mapslake extract`."
        )
    request = asking.ExtractRequest(
        variables=tuple(names),
        years=asking.read_years(given.get("years")),
        target=asking.Target(
            geography=asking.read_geography(given.get("geography")),
            level=given.get("level"),
            splits=given.get("splits", asking.SPLITS[0]),
        ),
        per=given.get("per"),
        by=tuple(dict.fromkeys(asked.getlist("by"))),
        as_of=asking.read_time(given.get("as_of")),
    )
    return extract(db, visit.specs, request)
