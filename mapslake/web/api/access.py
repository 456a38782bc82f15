"""Who is asking, and what they may read."""

import secrets
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from mapslake.telemetry.tokens import find_token_project
from mapslake.web.api.backend import Backend

TOKEN_SECRET = "api_token"
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")
_bearer = HTTPBearer(auto_error=False, description="The lake's token, or a project's.")


@dataclass(frozen=True)
class Visit:
    request: Request
    backend: Backend
    is_trusted: bool
    """It may read the whole lake. Anybody else reads approved releases."""
    project: str | None = None

    def require_trust(self, what: str) -> None:
        if not self.is_trusted:
            raise self._refuse(
                f"Only the lake's token reads {what}. /api/v1/datasets lists the approved releases."
            )

    def require_project(self, project: str) -> None:
        if not (self.is_trusted or self.project == project):
            raise self._refuse("Telemetry needs its project's token, or the lake's.")

    def _refuse(self, message: str) -> HTTPException:
        return HTTPException(403, message) if self.project else _ask_for_token(message)


def _ask_for_token(message: str) -> HTTPException:
    return HTTPException(401, message, {"WWW-Authenticate": "Bearer"})


async def _identify(
    request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> Visit:
    """A token decides even on loopback: a project's never reads more than its project."""
    state = request.app.state
    if given is None:
        if "authorization" in request.headers:
            raise _ask_for_token("Send the token as `Authorization: Bearer TOKEN`.")
        # A proxy on this machine speaks for somebody who is not on it. Left to its defaults, nginx
        # sends none of these headers, but speaks HTTP/1.0.
        is_relayed = request.scope["http_version"] == "1.0" or any(
            header in request.headers for header in _PROXY_HEADERS
        )
        return Visit(request, state.backend, is_trusted=state.is_local and not is_relayed)
    if secrets.compare_digest(given.credentials.encode(), state.token.encode()):
        return Visit(request, state.backend, is_trusted=True)
    if project := await run_in_threadpool(_find_project, state.backend, given.credentials):
        return Visit(request, state.backend, is_trusted=False, project=project)
    raise _ask_for_token("That token is wrong, or was revoked.")


def _find_project(backend: Backend, token: str) -> str | None:
    with backend.gatekeeper.connection() as db:
        return find_token_project(db, token)


Caller = Annotated[Visit, Depends(_identify)]
