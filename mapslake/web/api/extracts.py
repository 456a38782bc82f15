"""The route for panels, on any geography and level."""

from dataclasses import dataclass
from typing import Annotated, Literal

import pyarrow as pa
import pyarrow.compute as pc
from fastapi import APIRouter, Query, Response
from pydantic import Field

from mapslake.errors import MapslakeError
from mapslake.research import request as forms
from mapslake.research.extract import extract
from mapslake.resources import read_sql
from mapslake.web.api.access import Caller
from mapslake.web.api.atlas import read_version
from mapslake.web.api.replies import Json, Page, Paging, reply_page, reply_table

router = APIRouter(tags=["Datasets"])


class Extract(Paging):
    variables: list[str] = Field(description="Such as mef_irpef.contribuenti. Commas separate")
    years: str | None = Field(None, description="Such as 2011,2019-2023. Default: all")
    geography: str | None = Field(None, description="A date, or a year. Default: today")
    level: str | None = Field(None, description=", ".join(forms.LEVELS))
    splits: str = Field("before_split", description=" or ".join(forms.SPLITS))
    allow_partial: bool = False
    per: str | None = Field(None, description="Divide by this variable, or by `population`")
    by: list[str] = Field([], description="A row for each value of a dimension, or each `periodo`")
    where: list[str] = Field([], description="DIMENSION=VALUE")
    as_of: str | None = Field(None, description="The figures as the lake knew them at this time")
    codice_istat: list[str] = Field([], description="Only these areas. Commas separate")
    format: Literal["json", "csv", "parquet"] = Field("json", description="Files are not paged")


@dataclass(frozen=True)
class Panel:
    rows: pa.Table
    codebook: Json

    @property
    def nbytes(self) -> int:
        return int(self.rows.nbytes) + 100_000


@router.get("/extract", response_model=Page)
def get_extract(visit: Caller, asked: Annotated[Extract, Query()]) -> Response:
    """The same as `mapslake extract`. It reads silver, so it is for trusted callers only."""
    visit.require_trust("extracts")
    backend, pairs = visit.backend, forms.read_pairs("where", asked.where)
    geography = forms.read_geography(asked.geography)
    request = forms.ExtractRequest(
        variables=_split(asked.variables),
        years=forms.read_years(asked.years),
        target=forms.Target(geography, asked.level, asked.splits, asked.allow_partial),
        per=asked.per,
        by=_split(asked.by),
        where={name: tuple(v for n, v in pairs if n == name) for name, _ in pairs},
        as_of=forms.read_time(asked.as_of),
    )
    registry = backend.load_registry()

    def make() -> Panel:
        with backend.researcher.connection() as db:
            result = extract(db, registry, request)
        return Panel(pa.Table.from_pandas(result.table, preserve_index=False), result.codebook)

    with backend.readers.connection() as db:
        version = *read_version(db), db.execute(read_sql("research/silver_version")).fetchone()
    panel = backend.tables.get((version, registry, repr(request)), make)
    rows = _keep_areas(panel.rows, _split(asked.codice_istat))
    if asked.format != "json":
        return reply_table(visit, rows, "extract", asked.format, panel.codebook)
    items = rows[asked.window].to_pylist()
    return reply_page(visit, asked, len(rows), items, codebook=panel.codebook)


def _split(texts: list[str]) -> tuple[str, ...]:
    return tuple(part.strip() for text in texts for part in text.split(","))


def _keep_areas(rows: pa.Table, codes: tuple[str, ...]) -> pa.Table:
    if not codes:
        return rows
    column = rows["codice_istat"]
    kept = rows.filter(pc.is_in(column, pa.array(codes, column.type)))
    if unknown := sorted({*codes} - {*kept["codice_istat"].unique().to_pylist()}):
        raise MapslakeError(f"No area of that level and geography has the code {unknown[0]!r}.")
    return kept
