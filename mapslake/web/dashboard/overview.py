"""The first page: what needs attention, then every dataset."""

from collections.abc import Callable

from fastapi import APIRouter, Response

from mapslake.research.request import require_among
from mapslake.resources import read_sql
from mapslake.territories.spelling import split_words
from mapslake.web.dashboard.pages import CurrentVisit
from mapslake.web.dashboard.standings import Standing, read_standings

router = APIRouter()

FILTERS: dict[str, Callable[[Standing], object]] = {
    "registered": lambda s: True,
    "acquired": lambda s: s.quality,
    "validated": lambda s: s.quality == "validato",
    "published": lambda s: s.facts["approved_release"],
    "to review": lambda s: s.publication == "to review",
    "failed": lambda s: any(problem.kind == "failed" for problem in s.problems),
    "overdue": lambda s: s.freshness.state == "overdue",
}
_FAILED_JOBS = (
    "SELECT job, error_message FROM datastore.stage_states"
    " WHERE error_message IS NOT NULL AND started_at > now() - interval '30 days' ORDER BY job"
)
_URGENCY = ("failed", "held", "catalogue", "overdue")


@router.get("/")
def show_overview(
    visit: CurrentVisit, q: str = "", show: str = "registered", source: str = "", theme: str = ""
) -> Response:
    require_among("filter", show, FILTERS)
    specs, broken = visit.specs.load_all()
    standings, words = read_standings(visit, specs), split_words(q)

    def matches(standing: Standing) -> bool:
        spec = standing.spec
        about = f"{spec.id} {spec.title} {spec.publisher or ''} {spec.theme or ''}"
        known = " ".join(split_words(about)) if words else ""
        is_chosen = source in ("", spec.source) and (spec.theme or "").startswith(theme)
        return is_chosen and bool(FILTERS[show](standing)) and all(w in known for w in words)

    rows = sorted(filter(matches, standings), key=_rank)
    return visit.render(
        "overview",
        rows=rows,
        attention=sorted(
            (s for s in rows if s.problems), key=lambda s: _URGENCY.index(s.problems[0].kind)
        ),
        broken=broken,
        marts=visit.fetch(read_sql("dashboard/marts")),
        failed_jobs=[
            row for row in visit.fetch(_FAILED_JOBS) if row["job"] not in visit.specs.paths
        ],
        counts={name: sum(bool(test(s)) for s in standings) for name, test in FILTERS.items()},
        show=show,
        sources=sorted({spec.source for spec in specs}),
        themes=sorted({spec.theme.partition("/")[0] for spec in specs if spec.theme}),
    )


def _rank(standing: Standing) -> tuple[bool, bool, str]:
    """What has figures comes first, then the files of the territories, then the rest."""
    return standing.quality is None, standing.spec.kind == "foundation", standing.spec.id
