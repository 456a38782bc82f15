"""A variable's map and trend, the trace of one figure, and the plot of a telemetry tag."""

from collections import Counter
from typing import Any

from fastapi import APIRouter, HTTPException, Response

from mapslake.errors import MapslakeError
from mapslake.research.trace import Figure, SilverTrace, trace_to_bronze, trace_to_silver
from mapslake.telemetry.read import list_projects, list_tags, read_moment, read_series
from mapslake.web.dashboard.charts import Chart, draw_samples, draw_trend
from mapslake.web.dashboard.datasets import render_tab
from mapslake.web.dashboard.gold import Selection, Table
from mapslake.web.dashboard.maps import draw_map, find_outlines
from mapslake.web.dashboard.pages import CurrentVisit, Visit

router = APIRouter(prefix="/datasets/{name}")

RANKED = 5
FLAGGED_SHOWN = 20


@router.get("/figures")
def show_figures(visit: CurrentVisit, name: str) -> Response:
    spec, selection = visit.find_spec(name), _select(visit, name)
    if selection is None:
        return render_tab(visit, spec, "figures", selection=None)
    cells, is_number = selection.read_territories(), selection.spec.is_number
    outlines = find_outlines(visit.site, selection.table.spec, int(selection.period[:4]))
    filled = sorted((c for c in cells if c["value"] is not None), key=lambda c: c["value"])[::-1]
    return render_tab(
        visit,
        spec,
        "figures",
        selection=selection,
        map=draw_map(outlines, cells, is_number),
        trend=_draw_quartiles(selection) if is_number else None,
        statuses=Counter(cell["status"] for cell in cells).most_common(),
        highest=filled[:RANKED],
        lowest=filled[RANKED:][-RANKED:],
    )


@router.get("/trace")
def show_trace(visit: CurrentVisit, name: str, code: str) -> Response:
    selection = _select(visit, name)
    if selection is None:
        raise HTTPException(404, f"gold.{name} has no figures. Run the dataset.")
    spec, cells = selection.table.spec, selection.read_periods(code)
    figure = Figure(spec, selection.variable, code, selection.period, selection.dimensions)
    silver = trace_to_silver(visit.lake, figure)
    periods, values = [c["period"] for c in cells], [c["value"] for c in cells]
    return visit.render_in_two(
        "trace",
        lambda: visit.render("trace_rows", spec=spec, **_read_file_rows(visit, figure, silver)),
        spec=spec,
        selection=selection,
        cell=cells[periods.index(selection.period)],
        cells=cells,
        trend=draw_trend(periods, values) if selection.spec.is_number else None,
        silver=silver,
    )


@router.get("/series")
def show_series(
    visit: CurrentVisit, name: str, project: str = "", tag: str = "", start: str = "", end: str = ""
) -> Response:
    visit.find_spec(name)
    spec, db = visit.specs.get_telemetry(name), visit.lake.db
    if not visit.may_see_files(spec):
        return render_tab(visit, spec, "series", "withheld", status_code=403)
    if not (projects := list_projects(db, name)):
        return render_tab(visit, spec, "series", projects=[])
    project = project or projects[0]
    if not (tags := list_tags(db, name, project)):
        raise HTTPException(404, f"{name} has no project {project!r} in gold.")
    # The form keeps its tag when the project is changed, and the new one may lack it.
    chosen = next((each for each in tags if each.name == tag), tags[0])
    first, last = read_moment(start.strip(), spec), read_moment(end.strip(), spec)
    samples = read_series(db, spec, project, chosen.name, start=first, end=last)
    flagged = samples[~samples["flag"].isin(["ok", "missing"])].tail(FLAGGED_SHOWN)[::-1]
    return render_tab(
        visit,
        spec,
        "series",
        projects=projects,
        project=project,
        tags=tags,
        tag=chosen,
        plot=draw_samples(samples, spec.timezone) if len(samples) else None,
        counts={flag: n for flag, n in samples["flag"].value_counts().items() if n},
        flagged=flagged.assign(observed_at=flagged["observed_at"].dt.tz_convert(spec.timezone)),
    )


def _read_file_rows(visit: Visit, figure: Figure, silver: SilverTrace) -> dict[str, Any]:
    if not visit.may_see_files(figure.spec):
        return {"fault": "These files hold personal data: only a steward sees their rows."}
    try:
        rows, row_count = trace_to_bronze(visit.lake, figure, silver)
    except MapslakeError as error:
        return {"fault": str(error)}
    return {"fault": None, "rows": rows, "row_count": row_count}


def _select(visit: Visit, name: str) -> Selection | None:
    visit.find_spec(name)
    table = Table.open(visit, visit.specs.get_dataset(name))
    return Selection.from_address(table) if table else None


def _draw_quartiles(selection: Selection) -> Chart | None:
    rows = selection.read_quartiles()
    quartiles = [row["quartiles"] or [None] * 3 for row in rows]
    periods, medians = [row["period"] for row in rows], [each[1] for each in quartiles]
    return draw_trend(periods, medians, [each[::2] for each in quartiles])
