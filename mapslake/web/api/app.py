"""Puts the API together."""

from importlib.metadata import version
from types import SimpleNamespace
from typing import Any

from fastapi import APIRouter, FastAPI, Response
from fastapi.responses import RedirectResponse
from fastapi_offline import FastAPIOffline
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Histogram, generate_latest

from mapslake.errors import MapslakeError
from mapslake.monitoring.metrics import measure_lake
from mapslake.territories.version import find_territories_version
from mapslake.web.api import comuni, datasets, extracts, telemetry
from mapslake.web.api.access import TOKEN_SECRET, Caller
from mapslake.web.api.atlas import load_code_index, load_todays_atlas
from mapslake.web.api.backend import Backend
from mapslake.web.api.guard import Guard, explain_errors
from mapslake.web.api.replies import Problem

SHORTEST_TOKEN = 32
DESCRIPTION = """Italian public datasets, comparable across mergers of comuni. It only reads.

A caller on the server's own machine, or with the lake's token, reads the lake as it is now.
Anybody else reads approved releases, as they were frozen."""

operations = APIRouter(tags=["Operations"])


def build_app(backend: Backend, *, is_local: bool) -> FastAPI:
    """`is_local` says that only this machine can connect, so that callers need no token."""
    token = backend.settings.secret(TOKEN_SECRET).strip()
    if len(token) < SHORTEST_TOKEN:
        path = backend.settings.data / "secrets" / TOKEN_SECRET
        raise MapslakeError(f"The token in {path} is too short. Delete the file to get a new one.")
    app = FastAPIOffline(
        title="mapslake",
        version=version("mapslake"),
        description=DESCRIPTION,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},  # It would send our address to swagger.io.
        responses={"4XX": {"model": Problem}},
    )
    app.state.backend, app.state.is_local, app.state.token = backend, is_local, token
    app.state.metrics = CollectorRegistry()
    durations = Histogram(
        "mapslake_api_request_seconds",
        "Time to answer a request.",
        ["route", "status"],
        registry=app.state.metrics,
    )
    for module in (comuni, datasets, extracts, telemetry):
        app.include_router(module.router, prefix="/api/v1")
    app.include_router(operations)
    app.add_middleware(Guard, is_local=is_local, durations=durations)
    explain_errors(app)
    return app


def warm_up(backend: Backend) -> None:
    """Read the specs and the territories now, so that the first callers do not wait for them."""
    backend.load_registry().load_all()
    with backend.readers.connection() as db:
        if find_territories_version(db):
            load_todays_atlas(backend, db).find_named("")
            load_code_index(backend, db)


@operations.get("/", include_in_schema=False)
async def show_docs() -> Response:
    return RedirectResponse("docs")


@operations.get("/health")
def check_health(visit: Caller) -> dict[str, str]:
    """200 if the database answers, and 503 if not."""
    with visit.backend.readers.connection():
        return {"status": "ok"}


@operations.get("/metrics", response_class=Response)
def get_metrics(visit: Caller) -> Response:
    """The lake's metrics, for Prometheus."""
    visit.require_trust("metrics")
    backend = visit.backend
    with backend.readers.connection() as db:
        families = list(measure_lake(db, backend.settings, *backend.load_registry().load_all()))
    families += visit.request.app.state.metrics.collect()
    collector: Any = SimpleNamespace(collect=lambda: families)
    return Response(generate_latest(collector), media_type=CONTENT_TYPE_LATEST)
