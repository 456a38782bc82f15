"""A dataset's editions and checks, what its last edition changed, and its lineage."""

from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Query, Response

from mapslake.catalog.lineage.tree import draw_lineage
from mapslake.catalog.openmetadata.server import find_api, join_names, name_service
from mapslake.quality.anomalies import Anomaly, find_anomalies
from mapslake.registry.addresses import redact
from mapslake.registry.load import Spec
from mapslake.registry.spec import DatasetSpec
from mapslake.research.diff import Diff, diff_dataset
from mapslake.research.sources import list_years
from mapslake.resources import read_sql
from mapslake.web.dashboard.actions import MAX_UPLOAD_MB
from mapslake.web.dashboard.pages import CurrentVisit, Visit, name_dag
from mapslake.web.dashboard.standings import read_standings

router = APIRouter(prefix="/datasets/{name}")

EDITIONS_SHOWN = 60
ROWS_PER_PAGE = 100
_LAST_LOAD = (
    "SELECT max(loads.id), max(loaded_at) FROM silver.loads"
    " JOIN bronze.batches ON batches.id = batch_id WHERE dataset = %s"
)


def render_tab(visit: Visit, spec: Spec, tab: str, template: str = "", **values: Any) -> Response:
    """Write a page under the heading that all of a dataset's pages have."""
    return visit.render(
        f"dataset_{template or tab}",
        spec=spec,
        tab=tab,
        standing=values.pop("standing", None) or read_standings(visit, [spec])[0],
        is_steward=visit.visitor.may_change(name_dag(spec)),
        openmetadata_url=_link_to_openmetadata(visit, spec),
        **values,
    )


@router.get("")
def show_editions(
    visit: CurrentVisit,
    name: str,
    batch: int | None = None,
    page: Annotated[int, Query(ge=0, le=1_000_000)] = 0,
) -> Response:
    spec = visit.find_spec(name)
    if not visit.may_see_files(spec):
        return render_tab(visit, spec, "editions", "withheld", status_code=403)
    [standing] = read_standings(visit, [spec])
    editions = visit.fetch(
        read_sql("dashboard/editions"), {"dataset": name, "limit": EDITIONS_SHOWN}
    )
    wanted = batch or standing.facts["failed_batch_id"]
    chosen = next((e for e in editions if e["id"] == wanted), next(iter(editions), None))
    parameters = {"dataset": name, "batch_id": chosen and chosen["id"]}
    paging = {"limit": ROWS_PER_PAGE, "offset": page * ROWS_PER_PAGE}
    return render_tab(
        visit,
        spec,
        "editions",
        standing=standing,
        editions=editions,
        chosen=chosen,
        checks=visit.fetch(read_sql("dashboard/checks"), parameters),
        left_out=visit.fetch(read_sql("dashboard/left_out"), parameters | paging),
        page=page,
        rows_per_page=ROWS_PER_PAGE,
        max_upload_mb=MAX_UPLOAD_MB,
    )


@router.get("/changes")
def show_changes(visit: CurrentVisit, name: str) -> Response:
    visit.find_spec(name)
    spec, db = visit.specs.get_dataset(name), visit.lake.db
    diff: Diff | None = None
    anomalies: list[Anomaly] = []
    if list_years(db, name):
        version = db.execute(_LAST_LOAD, [name]).fetchone()
        diff, anomalies = visit.site.small.get(
            (name, "changes", version, visit.specs),
            lambda: (diff_dataset(db, name), find_anomalies(db, spec)),
        )
    return render_tab(visit, spec, "changes", diff=diff, anomalies=anomalies)


@router.get("/lineage")
def show_lineage(visit: CurrentVisit, name: str, variable: str = "") -> Response:
    spec, graph = visit.find_spec(name), visit.site.load_graph()
    start = graph.find(f"{name}.{variable}" if variable else name)
    variables = list(spec.variables) if isinstance(spec, DatasetSpec) else []
    text = "\n".join(draw_lineage(graph, start))
    return render_tab(visit, spec, "lineage", text=text, variables=variables)


def _link_to_openmetadata(visit: Visit, spec: Spec) -> str | None:
    settings = visit.site.settings
    if not settings.openmetadata_url or name_dag(spec) != spec.id:
        return None
    table = join_names(name_service(settings), visit.lake.db.info.dbname, "gold", spec.id)
    return f"{redact(find_api(settings)).removesuffix('/api')}/table/{quote(table)}"
