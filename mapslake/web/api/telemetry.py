"""Routes for meter and sensor readings: gold only, one project at a time."""

from typing import Annotated, Literal

import pandas as pd
from fastapi import APIRouter, HTTPException, Query, Response
from pydantic import Field

from mapslake.db.connection import Connection
from mapslake.errors import suggest_nearest
from mapslake.registry.telemetry import TelemetrySpec
from mapslake.research.telemetry import spell_instants
from mapslake.telemetry.read import list_projects, list_tags, read_moment, read_series
from mapslake.web.api.access import Caller, Visit
from mapslake.web.api.replies import Json, Page, Paging, reply_list, reply_page, reply_table

router = APIRouter(prefix="/telemetry", tags=["Telemetry"])

MAX_SAMPLES = 200_000


class Samples(Paging):
    tag: str
    start: str | None = Field(None, description="2022, 2022-10-30 or 2022-10-30T01:00Z")
    end: str | None = Field(None, description="Not included. With no offset, in the spec's zone")
    step: str | None = Field(None, description="15min, 6h, day, week, month or year")
    format: Literal["json", "csv", "parquet"] = Field("json", description="Files are not paged")
    limit: int = Field(50_000, ge=1, le=MAX_SAMPLES)


@router.get("/{project}", response_model=Page)
def get_tags(visit: Caller, project: str, asked: Annotated[Paging, Query()]) -> Response:
    """The project's tags in every dataset, with their units and their first and last instants."""
    visit.require_project(project)
    with visit.backend.readers.connection() as db:
        tags = [
            {"dataset": dataset, **tag._asdict()}
            for dataset in _list_specs(visit, db, project)
            for tag in list_tags(db, dataset, project)
        ]
    return reply_list(visit, asked, tags)


@router.get("/{project}/{dataset}", response_model=Page)
def get_samples(
    visit: Caller, project: str, dataset: str, asked: Annotated[Samples, Query()]
) -> Response:
    """One tag's samples in UTC, each with its flag. With a step, their means or sums."""
    visit.require_project(project)
    with visit.backend.readers.connection() as db:
        specs = _list_specs(visit, db, project)
        if not (spec := specs.get(dataset)):
            nearest = suggest_nearest(dataset, specs)
            raise HTTPException(404, f"The project {project} has no dataset {dataset!r}.{nearest}")
        start, end = read_moment(asked.start, spec), read_moment(asked.end, spec)
        rows = read_series(db, spec, project, asked.tag, start=start, end=end, step=asked.step)
    if asked.format != "json":
        return reply_table(visit, rows.astype({"flag": "str"}), dataset, asked.format)
    return reply_page(visit, asked, len(rows), _list_samples(rows.iloc[asked.window]))


def _list_specs(visit: Visit, db: Connection, project: str) -> dict[str, TelemetrySpec]:
    specs = {
        spec.id: spec
        for spec in visit.backend.load_registry().load_all()[0]
        if isinstance(spec, TelemetrySpec) and project in list_projects(db, spec.id)
    }
    if not specs:
        raise HTTPException(404, f"The project {project!r} has no certified delivery.")
    return specs


def _list_samples(rows: pd.DataFrame) -> list[Json]:
    times = spell_instants(rows)["observed_at"].tolist()
    columns = zip(times, rows["value"].tolist(), rows["flag"].tolist(), strict=True)
    samples = [{"observed_at": at, "value": value, "flag": flag} for at, value, flag in columns]
    for sample, count in zip(samples, rows.get("samples", ()), strict=False):
        sample["samples"] = count
    return samples
