"""The app, and the gate that every request passes before any route sees it."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from urllib.parse import quote, urlsplit

import psycopg
from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from mapslake.errors import MapslakeError, TransientError
from mapslake.settings import Settings
from mapslake.web.dashboard import actions, comuni, datasets, extracts, figures, overview, releases
from mapslake.web.dashboard.pages import find_airflow_root, render
from mapslake.web.dashboard.site import Site
from mapslake.web.dashboard.visitor import Identify
from mapslake.web.dashboard.warming import keep_warm

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "form-action 'self'; frame-ancestors 'self'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


def create_app(settings: Settings, identify: Identify) -> FastAPI:
    app = FastAPI(openapi_url=None, lifespan=keep_warm)
    app.state.site = Site(settings)
    for module in (overview, datasets, figures, releases, actions, comuni, extracts):
        app.include_router(module.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in (
        *(MapslakeError, HTTPException, RequestValidationError),
        *(psycopg.OperationalError, psycopg.DataError),
    ):
        app.add_exception_handler(kind, _explain)

    @app.middleware("http")
    async def admit(
        request: Request, proceed: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        request.state.root = request.scope.get("root_path", "")
        visitor = request.state.visitor = await identify(request)
        if visitor is None:
            response: Response = _ask_for_login(request)
        elif not await run_in_threadpool(visitor.may_view):
            response = Response("Your role may not view DAGs, so it may not view the lake.", 403)
        elif request.method not in ("GET", "HEAD") and not _is_same_origin(request):
            response = Response("This form was not sent from the dashboard. Nothing is done.", 403)
        else:
            response = await proceed(request)
        response.headers.update(_HEADERS)
        return response

    return app


def _is_same_origin(request: Request) -> bool:
    """Browsers send Sec-Fetch-Site over HTTPS and to loopback, and Origin with every post."""
    if site := request.headers.get("sec-fetch-site"):
        return site == "same-origin"
    return urlsplit(request.headers.get("origin", "")).netloc == request.url.netloc


def _ask_for_login(request: Request) -> Response:
    link = f"{quote(find_airflow_root(request))}/api/v2/auth/login?next={quote(str(request.url))}"
    return HTMLResponse(f'<title>mapslake</title><p><a href="{link}">Sign in</a> first.</p>', 401)


def _explain(request: Request, error: Exception) -> Response:
    status, message = 400, str(error)
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
    elif isinstance(error, RequestValidationError):
        message = " ".join(f"{each['loc'][-1]}: {each['msg']}." for each in error.errors())
    elif isinstance(error, psycopg.OperationalError):
        status, message = 503, "The database did not answer. Reload, or see `mapslake status`."
    elif isinstance(error, TransientError):
        status = 503
    return render(request, "error", status_code=status, message=message)
