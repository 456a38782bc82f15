"""What every request passes first, and how errors are told."""

import re
import time
from urllib.parse import urlsplit

import psycopg
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from prometheus_client import Histogram
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mapslake.errors import MapslakeError
from mapslake.research.lookup import UnknownComuneError
from mapslake.settings import is_loopback
from mapslake.telemetry.read import UnknownTagError

MAX_ADDRESS_BYTES = 16_000
_OPTION = re.compile(r"--(by|where|level|per|splits|allow-partial)\b( (?=[^\s`]+`))?")


class Guard:
    """Refuses what no route should see, and times the rest."""

    def __init__(self, app: ASGIApp, is_local: bool, durations: Histogram) -> None:
        self.app, self.is_local, self.durations = app, is_local, durations

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        began, status = time.perf_counter(), 500

        async def watch(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], (b"x-content-type-options", b"nosniff")]
            await send(message)

        try:
            return await (self._refuse(scope) or self.app)(scope, receive, watch)
        finally:
            route = getattr(scope.get("route"), "name", "other")
            self.durations.labels(route, status).observe(time.perf_counter() - began)

    def _refuse(self, scope: Scope) -> JSONResponse | None:
        # A page of another site can have its own name lead to 127.0.0.1, and then read replies.
        if self.is_local and not _names_this_machine(Headers(scope=scope).get("host", "")):
            return _tell(400, "This server answers only as localhost or 127.0.0.1.")
        address = scope["raw_path"] + scope["query_string"]
        if len(address) > MAX_ADDRESS_BYTES:
            return _tell(414, f"An address may have up to {MAX_ADDRESS_BYTES:,} bytes.")
        return _tell(400, "The address has a null character.") if b"%00" in address else None


def _names_this_machine(host: str) -> bool:
    try:
        return is_loopback(urlsplit(f"//{host}").hostname or "")
    except ValueError:
        return False


def explain_errors(app: FastAPI) -> None:
    """Every error is JSON with one text, `detail`."""

    @app.exception_handler(MapslakeError)
    async def explain(request: Request, error: MapslakeError) -> JSONResponse:
        is_unknown = isinstance(error, UnknownComuneError | UnknownTagError)
        # The command's options are this API's parameters.
        message = _OPTION.sub(lambda m: m[1].replace("-", "_") + "=" * bool(m[2]), str(error))
        return _tell(404 if is_unknown else 400, message)

    @app.exception_handler(RequestValidationError)
    async def explain_parameters(request: Request, error: RequestValidationError) -> JSONResponse:
        faults = [
            f"{fault['loc'][1]}: "
            + ("there is no such parameter" if fault["type"] == "extra_forbidden" else fault["msg"])
            for fault in error.errors()
        ]
        return _tell(422, f"{'; '.join(faults)}. See /docs.")

    @app.exception_handler(psycopg.OperationalError)
    async def explain_database(request: Request, error: Exception) -> JSONResponse:
        if isinstance(error, psycopg.errors.QueryCanceled):
            return _tell(504, "The query ran out of time. Ask for less, or try again later.")
        return _tell(503, "The database is busy or down. Try again.", {"Retry-After": "5"})


def _tell(status: int, message: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"detail": message}, status, headers)
