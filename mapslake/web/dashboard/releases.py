"""Reviewing a release, and deciding on the very one that was reviewed."""

from typing import Any

from fastapi import APIRouter, Response
from psycopg import sql

from mapslake.catalog.ckan.sync import sync_ckan
from mapslake.catalog.releases.decisions import approve_release, reject_release, withdraw_release
from mapslake.catalog.releases.records import find_approval, list_decisions
from mapslake.catalog.releases.review import find_release, review_release
from mapslake.catalog.releases.tables import GoldTable, find_table
from mapslake.errors import MapslakeError
from mapslake.gold.table import read_columns
from mapslake.marts.store import read_sources
from mapslake.pipeline.publish import list_stale_sources
from mapslake.web.dashboard.actions import StewardForm, read_field
from mapslake.web.dashboard.datasets import render_tab
from mapslake.web.dashboard.pages import CurrentVisit, Visit
from mapslake.web.dashboard.standings import explain_refusal

router = APIRouter(prefix="/datasets/{name}")


@router.get("/release")
def show_decisions(visit: CurrentVisit, name: str) -> Response:
    table, db = _find_table(visit, name), visit.lake.db
    decisions, approval = list_decisions(db, name), find_approval(db, name)
    query = sql.SQL("SELECT FROM gold.{} LIMIT 1").format(sql.Identifier(name))
    has_rows = bool(read_columns(db, name) and visit.fetch(query))
    refusal = explain_refusal(table) if has_rows else None
    values = {"decisions": decisions, "approval": approval, "has_rows": has_rows}
    return _render(visit, name, "release", refusal=refusal, **values)


@router.post("/review")
def freeze(visit: CurrentVisit, name: str, form: StewardForm) -> Response:
    """A post, since it writes the frozen copy of gold that a decision will be about."""
    table = _find_table(visit, name)
    with visit.open_writer() as lake:
        if stale := list_stale_sources(lake, table):
            raise MapslakeError(f"Gold is out of date. First run {', '.join(stale)}.")
        review, approval = review_release(lake, table), find_approval(lake.db, name)
    is_approved = bool(approval and approval.release.is_same_as(review.release))
    return _render(visit, name, "review", review=review, is_approved=is_approved)


@router.post("/decide")
def decide(visit: CurrentVisit, name: str, form: StewardForm) -> Response:
    table, by = _find_table(visit, name), visit.visitor.name
    verdict, pin, reason = (read_field(form, key) for key in ("verdict", "release", "reason"))
    if not pin:
        raise MapslakeError("A decision names the release that it is about. Review one first.")
    with visit.open_writer() as lake:
        if verdict == "approved":
            release = find_release(lake, table, pin)
            # A mart's licence is that of the datasets in this release, whatever it holds now.
            table = find_table(visit.specs, name, release.datasets)
            approve_release(lake, table, release, by, reason)
        elif verdict == "rejected":
            reject_release(lake, find_release(lake, table, pin), by, reason)
        elif verdict == "withdrawn":
            withdraw_release(lake, name, by, reason, pin)
        else:
            raise MapslakeError("A release is approved, rejected or withdrawn.")
        if verdict != "rejected":
            sync_ckan(lake, [name])  # A fault is recorded, and the next page shows it.
    return visit.redirect(f"datasets/{name}/release", done=verdict)


def _find_table(visit: Visit, name: str) -> GoldTable:
    return find_table(visit.specs, name, read_sources(visit.lake.db, name) or ())


def _render(visit: Visit, name: str, tab: str, **values: Any) -> Response:
    if not visit.is_mart(name):
        return render_tab(visit, visit.find_spec(name), tab, **values)
    dag = visit.find_dag(name)
    return visit.render(
        f"dataset_{tab}",
        mart=_find_table(visit, name),
        dag=dag,
        is_steward=visit.visitor.may_change(dag),
        faults=visit.fetch("SELECT * FROM quality.catalog_faults WHERE dataset = %s", [name]),
        **values,
    )
