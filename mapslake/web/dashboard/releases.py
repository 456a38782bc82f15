"""Reviewing a release, and deciding on the very one that was reviewed."""

from fastapi import APIRouter, Response

from mapslake.catalog.ckan.sync import sync_ckan
from mapslake.catalog.releases.decisions import approve_release, reject_release, withdraw_release
from mapslake.catalog.releases.records import find_approval, list_decisions
from mapslake.catalog.releases.review import find_release, review_release
from mapslake.catalog.releases.tables import find_table
from mapslake.errors import MapslakeError
from mapslake.pipeline.publish import list_stale_sources
from mapslake.web.dashboard.actions import StewardForm, read_field
from mapslake.web.dashboard.datasets import render_tab
from mapslake.web.dashboard.pages import CurrentVisit

router = APIRouter(prefix="/datasets/{name}")


@router.get("/release")
def show_decisions(visit: CurrentVisit, name: str) -> Response:
    spec, db = visit.find_spec(name), visit.lake.db
    decisions, approval = list_decisions(db, name), find_approval(db, name)
    return render_tab(visit, spec, "release", decisions=decisions, approval=approval)


@router.post("/review")
def freeze(visit: CurrentVisit, name: str, form: StewardForm) -> Response:
    """A post, since it writes the frozen copy of gold that a decision will be about."""
    table = find_table(visit.specs, name)
    with visit.open_writer() as lake:
        if stale := list_stale_sources(lake, table):
            raise MapslakeError(f"Gold is out of date. First run {', '.join(stale)}.")
        review, approval = review_release(lake, table), find_approval(lake.db, name)
    is_approved = bool(approval and approval.release.is_same_as(review.release))
    return render_tab(
        visit, visit.find_spec(name), "review", review=review, is_approved=is_approved
    )


@router.post("/decide")
def decide(visit: CurrentVisit, name: str, form: StewardForm) -> Response:
    table, by = find_table(visit.specs, name), visit.visitor.name
    verdict, pin, reason = (read_field(form, key) for key in ("verdict", "release", "reason"))
    if not pin:
        raise MapslakeError("A decision names the release that it is about. Review one first.")
    with visit.open_writer() as lake:
        if verdict == "approved":
            approve_release(lake, table, find_release(lake, table, pin), by, reason)
        elif verdict == "rejected":
            reject_release(lake, find_release(lake, table, pin), by, reason)
        elif verdict == "withdrawn":
            withdraw_release(lake, name, by, reason, pin)
        else:
            raise MapslakeError("A release is approved, rejected or withdrawn.")
        if verdict != "rejected":
            sync_ckan(lake, [name])  # A fault is recorded, and the next page shows it.
    return visit.redirect(f"datasets/{name}/release", done=verdict)
