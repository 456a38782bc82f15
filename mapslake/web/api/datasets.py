"""Routes about datasets and marts."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Response
from pydantic import Field

from mapslake.catalog.releases.tables import ColumnNote, GoldTable
from mapslake.db.connection import Connection
from mapslake.marts.definitions import find_mart_files
from mapslake.quality.freshness import measure_freshness
from mapslake.registry.spec import DatasetSpec
from mapslake.research.request import read_pairs, read_years, require_among
from mapslake.research.variables import search_variables
from mapslake.statuses import status_column
from mapslake.territories.spelling import split_words
from mapslake.web.api.access import Caller, Visit
from mapslake.web.api.replies import (
    Json,
    Page,
    Paging,
    reply_file,
    reply_json,
    reply_list,
    reply_page,
)
from mapslake.web.api.tables import (
    FrozenTable,
    describe_live,
    find_notes,
    find_release,
    find_visible,
    list_plain_columns,
    read_filter,
    report_no_release,
    require_visible,
)

router = APIRouter(tags=["Datasets"])


class Search(Paging):
    q: str | None = Field(None, description="Words that must all occur")


class Rows(Paging):
    columns: str | None = Field(None, description="Separated by commas. Default: all but shapes")
    years: str | None = Field(None, description="Such as 2011,2019-2023")
    where: list[str] = Field([], description="COLUMN=VALUE. Values of one column are alternatives")


class Attractors(Paging):
    level: Literal["metropolitan", "urban", "semi-urban", "rural"] | None = None
    cluster_id: int | None = Field(None, description="The comuni of one local system")


@router.get("/datasets", response_model=Page)
def list_datasets(visit: Caller, asked: Annotated[Search, Query()]) -> Response:
    """Datasets and marts. Without the lake's token, those that have an approved release."""
    with visit.backend.readers.connection() as db:
        releases = {table.name: table for table in _list_releases(visit, db)}
        if visit.is_trusted:
            items = list(_summarise_lake(visit, db, releases))
        else:
            items = [_summarise(table.about, table) for table in releases.values()]
    return reply_list(visit, asked, _keep_matches(items, asked.q, ("id", "title", "theme")))


@router.get("/datasets/{name}")
def get_dataset(visit: Caller, name: str) -> Response:
    """What a table is, with its columns. One that is not loaded has none yet."""
    with visit.backend.readers.connection() as db:
        release = find_release(visit.backend, db, name)
        if visit.is_trusted:
            about = describe_live(visit.backend, db, name)
        elif release:
            about = release.about
        else:
            raise report_no_release(name)
        table = find_visible(visit, db, name)
        notes = find_notes(visit.backend, db, table) if table else {}
    columns = [
        {"name": column, "type": sql_type, **asdict(notes.get(column, ColumnNote()))}
        for column, sql_type in (table.types if table else {}).items()
    ]
    sources = [
        {"id": source.id, "publisher": source.publisher, "licence": source.licence}
        for source in about.sources
    ]
    details = {"description": about.description, "sources": sources, "columns": columns}
    key = table.keys if table else []
    return reply_json(visit, _summarise(about, release) | details | {"key": key})


@router.get("/datasets/{name}/rows", response_model=Page)
def read_rows(visit: Caller, name: str, asked: Annotated[Rows, Query()]) -> Response:
    """The rows of a gold table in the order of its key. A variable comes with its status."""
    with visit.backend.readers.connection() as db:
        table = require_visible(visit, db, name)
        types, pairs = table.types, read_pairs("where", asked.where)
        pairs += [("anno", str(year)) for year in read_years(asked.years) or ()]
        chosen = [part.strip() for part in asked.columns.split(",")] if asked.columns else []
        for column in (*chosen, *dict(pairs)):
            require_among(f"column of {name} named", column, types)
        wanted = [*table.keys, *(each for c in chosen for each in (c, status_column(c)))]
        columns = [column for column in dict.fromkeys(wanted) if column in types]
        filters = {
            column: read_filter(table, column, [text for c, text in pairs if c == column])
            for column in dict(pairs)
        }
        total, rows = table.read(
            columns if chosen else list_plain_columns(table), filters, asked.window
        )
    return reply_page(visit, asked, total, rows, release=table.release_hash)


@router.get("/datasets/{name}/release.{extension}", response_class=Response)
def download_release(visit: Caller, name: str, extension: Literal["csv", "parquet"]) -> Response:
    """The approved release's file, byte for byte as it was frozen."""
    with visit.backend.readers.connection() as db:
        release = find_release(visit.backend, db, name)
    if not release:
        raise report_no_release(name)
    file_name = f"{name}-{release.release.short_hash}"
    return reply_file(visit, release.read_bytes(extension), file_name, extension)


@router.get("/variables", response_model=Page)
def list_variables(visit: Caller, asked: Annotated[Search, Query()]) -> Response:
    """The variables of datasets. Without the lake's token, those in approved releases."""
    backend = visit.backend
    if visit.is_trusted:
        registry = backend.load_registry()
        found = backend.small.get(
            (registry, "variables", asked.q), lambda: search_variables(registry, asked.q or "")
        )
        items = [
            _name_variable(str(v), v.spec.label or "", v.spec.unit or "", v.spec.aggregation_rule)
            for v in found[asked.window]
        ]
        return reply_page(visit, asked, len(found), items)
    with backend.readers.connection() as db:
        items = [
            _name_variable(f"{table.name}.{column}", note.description, note.unit, note.rule)
            for table in _list_releases(visit, db)
            for column, note in table.notes.items()
            if note.rule
        ]
    return reply_list(visit, asked, _keep_matches(items, asked.q, ("variable", "label", "unit")))


@router.get("/attractors", response_model=Page)
def list_attractors(visit: Caller, asked: Annotated[Attractors, Query()]) -> Response:
    """Each comune's level, scores and local system, from the mart `dls_attractors`."""
    given = {"attractor_level": asked.level, "cluster_id": asked.cluster_id}
    with visit.backend.readers.connection() as db:
        table = require_visible(visit, db, "dls_attractors")
        filters = {c: read_filter(table, c, [str(v)]) for c, v in given.items() if v is not None}
        total, rows = table.read(list_plain_columns(table), filters, asked.window)
    return reply_page(visit, asked, total, rows, release=table.release_hash)


def _list_releases(visit: Visit, db: Connection) -> Iterator[FrozenTable]:
    names = db.execute("SELECT dataset FROM datastore.approved_releases ORDER BY 1").fetchall()
    return filter(None, (find_release(visit.backend, db, name) for (name,) in names))


def _summarise_lake(
    visit: Visit, db: Connection, releases: dict[str, FrozenTable]
) -> Iterator[Json]:
    registry = visit.backend.load_registry()
    specs = [spec for spec in registry.load_all()[0] if isinstance(spec, DatasetSpec)]
    states = measure_freshness(db, specs)
    for name in sorted({*states, *find_mart_files(registry.folders)}):
        with suppress(HTTPException):  # A broken mart hides only itself.
            about = describe_live(visit.backend, db, name)
            yield _summarise(about, releases.get(name)) | {"freshness": states.get(name)}


def _summarise(about: GoldTable, frozen: FrozenTable | None) -> Json:
    release = frozen and {
        "licence": frozen.licence,
        **frozen.release.model_dump(include={"hash", "frozen_at", "row_count"}),
    }
    fields = {"title": about.title, "theme": about.theme, "frequency": about.frequency}
    return {"id": about.name, **fields, "approved_release": release}


def _name_variable(name: str, label: str, unit: str, rule: str) -> Json:
    return {"variable": name, "label": label, "unit": unit, "rule": rule}


def _keep_matches(items: list[Json], text: str | None, fields: tuple[str, ...]) -> list[Json]:
    def matches(item: Json) -> bool:
        known = " ".join(split_words(" ".join(item[field] or "" for field in fields)))
        return all(word in known for word in words)

    return list(filter(matches, items)) if (words := split_words(text or "")) else items
