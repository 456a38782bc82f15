"""Calls to a server that may be down or slow, and that a run must not wait for."""

import threading
import time
from collections.abc import Container, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from http.cookiejar import DefaultCookiePolicy
from typing import Any

import requests

from mapslake.db.connection import fetch_value
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.registry.addresses import redact
from mapslake.settings import Settings

PROMPT_S = 0.1
"""An answer within this time is ordinary work. A slower one counts, whole, as waiting."""
PATIENT_S = 30.0
"""The longest wait for one answer outside a run."""
RUN_ALLOWANCE_S = 4.0
"""The longest that a run waits for all the servers. With the work of asking, it is under 5 s."""
ALLOWANCES_S = {"openlineage": 1.0, "openmetadata": 2.5, "ckan": 4.0}


class RemoteError(MapslakeError):
    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status

    @property
    def is_about_request(self) -> bool:
        """The server is well, and may take other requests."""
        return self.status in (400, 404, 409, 412, 413, 422)


class Remote:
    def __init__(self, url: str, token: str | None, scheme: str = "Bearer ") -> None:
        self.url, self._token, self._scheme = url.rstrip("/"), token, scheme
        self.allowance_s: float | None = None
        """What a run may still wait. None outside a run."""
        self._session = requests.Session()
        self._session.cookies.set_policy(DefaultCookiePolicy(allowed_domains=[]))
        if token:
            self._session.auth = self._authorise  # Unlike a header, it wins over ~/.netrc.

    @property
    def is_spent(self) -> bool:
        return self.allowance_s is not None and self.allowance_s <= 0

    def call(
        self, method: str, path: str, body: Any = None, *, allow: Container[int] = (), **query: Any
    ) -> Any:
        """Return the answer's JSON; None if it has none, or has an error status in `allow`."""
        kind = "application/json-patch+json" if method == "PATCH" else "application/json"
        response = self.send(method, path, params=query, json=body, headers={"Content-Type": kind})
        if response.status_code in allow:
            return None
        self._require_success(method, path, response)
        try:
            return response.json()
        except ValueError:
            return None

    def send(
        self, method: str, path: str, patience_s: float = PATIENT_S, **options: Any
    ) -> requests.Response:
        """Return the answer, whatever its status, within the allowance or else `patience_s`."""
        limit_s = patience_s if self.allowance_s is None else self.allowance_s
        answer: Future[requests.Response] = Future()
        options |= {"timeout": limit_s + 1, "allow_redirects": False}

        def ask() -> None:
            try:
                answer.set_result(self._session.request(method, f"{self.url}/{path}", **options))
            except Exception as error:
                answer.set_exception(error)

        started = time.monotonic()
        try:
            if limit_s > 0:
                # A socket's timeout covers neither a name's lookup nor an answer that trickles.
                threading.Thread(target=ask, daemon=True).start()
            response = answer.result(max(limit_s, 0))
        except TimeoutError:
            raise self._fail("is too slow") from None
        except (OSError, ValueError) as error:
            # The library's message may quote the token.
            raise self._fail(f"cannot be reached ({type(error).__name__})") from None
        waited_s = time.monotonic() - started
        if self.allowance_s is not None and waited_s > PROMPT_S:
            self.allowance_s -= waited_s
        return response

    def _authorise(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"{self._scheme}{self._token}"
        return request

    def _require_success(self, method: str, path: str, response: requests.Response) -> None:
        status = response.status_code
        if status in (401, 403):
            raise self._fail(f"refuses the token ({status} to {method} {path})", status)
        if status >= 300:
            said = response.text.replace(self._token, "***") if self._token else response.text
            said = " ".join(said[:300].split())
            raise self._fail(f"answers {status} to {method} {path}: {said}", status)

    def _fail(self, fault: str, status: int | None = None) -> RemoteError:
        error = RemoteError(redact(f"{self.url} {fault}."), status)
        if self.allowance_s is not None and not error.is_about_request:
            self.allowance_s = 0  # The rest of the run leaves the server alone.
        return error


def find_allowance(settings: Settings, catalog: str) -> float:
    """Each server has a part of its own, so that one's fault holds back no other."""
    in_use = [s for name, s in ALLOWANCES_S.items() if getattr(settings, f"{name}_url")]
    return ALLOWANCES_S[catalog] * RUN_ALLOWANCE_S / max(RUN_ALLOWANCE_S, sum(in_use))


@contextmanager
def share_allowance(lake: Lake, remote: Remote, catalog: str, run_id: str | None) -> Iterator[None]:
    """Give the remote what is left of a run's allowance for waiting. Without a run, no limit."""
    if run_id is None:
        yield
        return
    db, total_s = lake.db, find_allowance(lake.settings, catalog)
    query = "SELECT waited_s FROM private.catalog_waits WHERE catalog = %s AND run_id = %s"
    remote.allowance_s = left_s = total_s - (fetch_value(db, query, [catalog, run_id]) or 0)
    try:
        yield
    finally:
        if remote.allowance_s < left_s:
            db.execute("DELETE FROM private.catalog_waits WHERE started_at < now() - interval '2d'")
            db.execute(
                "INSERT INTO private.catalog_waits VALUES (%s, %s, %s)"
                " ON CONFLICT (catalog, run_id) DO UPDATE"
                " SET waited_s = catalog_waits.waited_s + excluded.waited_s",
                [catalog, run_id, left_s - remote.allowance_s],
            )
