"""Pages, JSON, files and ETags."""

import hashlib
import io
from collections.abc import Sequence
from typing import Any

import msgspec
import pandas as pd
import pyarrow as pa
from fastapi import Response
from pydantic import BaseModel, ConfigDict, Field

from mapslake.research.writers import write_csv, write_parquet
from mapslake.web.api.access import Visit

Json = dict[str, Any]
MAX_LIMIT = 10_000
MEDIA_TYPES = {"csv": "text/csv", "parquet": "application/vnd.apache.parquet"}
GEOJSON = "application/geo+json"


class Parameters(BaseModel):
    # A misspelt filter that was ignored would give the wrong figures.
    model_config = ConfigDict(extra="forbid", str_max_length=500, str_min_length=1)


class Paging(Parameters):
    limit: int = Field(100, ge=1, le=MAX_LIMIT, description="Items in a page")
    offset: int = Field(0, ge=0, le=10**9, description="Items to skip")

    @property
    def window(self) -> slice:
        return slice(self.offset, self.offset + self.limit)


class Page(BaseModel):
    """Some routes add what the items are of."""

    model_config = ConfigDict(extra="allow")

    total: int = Field(description="Items in all pages")
    next: str | None = Field(description="The next page's path and query")
    items: list[Json]


class Problem(BaseModel):
    detail: str = Field(description="What is wrong, and what to do")


def link_next(visit: Visit, paging: Paging, total: int) -> str | None:
    if paging.window.stop >= total:
        return None
    query = visit.request.url.include_query_params(offset=paging.window.stop).query
    return f"{visit.request.scope['raw_path'].decode('latin-1')}?{query}"


def reply_page(
    visit: Visit, paging: Paging, total: int, items: Sequence[Any], **about: Any
) -> Response:
    page = {"total": total, "next": link_next(visit, paging, total), "items": items}
    return reply_json(visit, about | page)


def reply_list(visit: Visit, paging: Paging, everything: Sequence[Any]) -> Response:
    return reply_page(visit, paging, len(everything), everything[paging.window])


def reply_json(visit: Visit, content: Any, media_type: str = "application/json") -> Response:
    """NaN becomes null."""
    return reply(visit, msgspec.json.encode(content), media_type)


def reply_table(
    visit: Visit, table: pd.DataFrame | pa.Table, name: str, kind: str, codebook: Json | None = None
) -> Response:
    file = io.BytesIO()
    if kind == "csv":
        write_csv(table, file)
    else:
        write_parquet(table, file, codebook)
    return reply_file(visit, file.getvalue(), name, kind)


def reply_file(visit: Visit, content: bytes, name: str, kind: str) -> Response:
    response = reply(visit, content, MEDIA_TYPES[kind])
    response.headers["Content-Disposition"] = f'attachment; filename="{name}.{kind}"'
    return response


def reply(visit: Visit, body: bytes, media_type: str) -> Response:
    """Caches must ask each time, or a withdrawn release would live on in them."""
    etag = f'"{hashlib.sha256(body).hexdigest()[:32]}"'
    headers = {"ETag": etag, "Cache-Control": "private, no-cache", "Vary": "Authorization"}
    held = visit.request.headers.get("if-none-match", "").split(",")
    if {etag, "*"} & {tag.strip().removeprefix("W/") for tag in held}:
        return Response(status_code=304, headers=headers)
    return Response(body, media_type=media_type, headers=headers)
