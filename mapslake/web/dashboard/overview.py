"""The first page: what needs attention, then every dataset."""

from collections.abc import Callable

from fastapi import APIRouter, Response

from mapslake.research.request import require_among
from mapslake.territories.resolve.spelling import split_words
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
_URGENCY = ("failed", "held", "catalogue", "overdue")


@router.get("/")
def show_overview(
    visit: CurrentVisit, q: str = "", show: str = "registered", source: str = "", theme: str = ""
) -> Response:
    require_among("filter", show, FILTERS)
    specs, broken = visit.specs.loaded
    standings, words = read_standings(visit, specs), split_words(q)

    def matches(standing: Standing) -> bool:
        spec = standing.spec
        about = f"{spec.id} {spec.title} {spec.publisher or ''} {spec.theme or ''}"
        known = " ".join(split_words(about)) if words else ""
        is_chosen = source in ("", spec.source) and (spec.theme or "").startswith(theme)
        return is_chosen and bool(FILTERS[show](standing)) and all(w in known for w in words)

    rows = sorted(filter(matches, standings), key=lambda s: (s.quality is None, s.spec.id))
    return visit.render(
        "overview",
        rows=rows,
        attention=sorted(
            (s for s in rows if s.problems), key=lambda s: _URGENCY.index(s.problems[0].kind)
        ),
        broken=broken,
        counts={name: sum(bool(test(s)) for s in standings) for name, test in FILTERS.items()},
        show=show,
        sources=sorted({spec.source for spec in specs}),
        themes=sorted({spec.theme.partition("/")[0] for spec in specs if spec.theme}),
    )
