"""A comune's history and its latest figures."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from mapslake.registry.spec import DatasetSpec
from mapslake.research.lookup import UnknownComuneError, look_up
from mapslake.territories.history import load_history
from mapslake.web.dashboard.gold import DIMENSION_PREFIX, Table
from mapslake.web.dashboard.pages import CurrentVisit

router = APIRouter()


@router.get("/comuni")
def show_comune(visit: CurrentVisit, q: Annotated[str, Query(max_length=200)] = "") -> Response:
    found, hint = [], None
    if q.strip():
        try:
            found = look_up(load_history(visit.lake.db), q)
        except UnknownComuneError as error:
            hint = str(error)
    figures = []
    if len(found) == 1:
        built = {row["dataset"] for row in visit.fetch("SELECT dataset FROM silver.gold_builds")}
        code = found[0].today.codice_istat
        for spec in (s for s in visit.specs.load_all()[0] if s.id in built):
            if not (isinstance(spec, DatasetSpec) and spec.territory.level == "comune"):
                continue
            if (table := Table.open(visit, spec)) and (row := table.read_latest_row(code)):
                address = {DIMENSION_PREFIX + name: row[name] for name in table.dimensions}
                figures.append((table, row, address | {"period": row["period"], "code": code}))
    return visit.render(
        "comune", status_code=404 if hint else 200, found=found, hint=hint, figures=figures
    )
