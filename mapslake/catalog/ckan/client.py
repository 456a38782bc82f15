"""CKAN's Action API, within a time limit that holds however slowly CKAN answers."""

import json
import re
import threading
import time
from concurrent.futures import Future
from typing import Any

import requests

from mapslake.errors import MapslakeError
from mapslake.settings import Settings

CALL_TIMEOUT_S = 30
UPLOAD_TIMEOUT_S = 600

Files = dict[str, tuple[str, bytes]]


class CkanError(MapslakeError):
    """CKAN did not do what was asked."""


class NotFoundError(CkanError):
    pass


class UnavailableError(CkanError):
    """Any other call would fail in the same way."""


class OutOfTimeError(UnavailableError):
    pass


class CkanClient:
    def __init__(self, settings: Settings, deadline: float | None = None) -> None:
        """`deadline`, by `time.monotonic`, bounds all the calls together."""
        self.url, self._token = settings.ckan_url or "", settings.ckan_token or ""
        self._deadline = deadline
        # The messages quote neither: a library's own would, and both may hold a secret.
        if not re.fullmatch(r"https?://[^@?#\s]+", self.url):
            raise UnavailableError(
                "MAPSLAKE_CKAN_URL must look like https://dati.example.org, with no password."
            )
        if not re.fullmatch(r"[!-~]+", self._token):
            raise UnavailableError(
                "Set MAPSLAKE_CKAN_TOKEN to the API token of an editor in CKAN, and nothing else."
            )

    def call(self, action: str, files: Files | None = None, /, **fields: Any) -> Any:
        form = {key: json.dumps(value) for key, value in fields.items()}
        body = {"data": form, "files": files} if files else {"json": fields}
        timeout_s = UPLOAD_TIMEOUT_S if files or "records" in fields else CALL_TIMEOUT_S
        left_s = self._deadline - time.monotonic() if self._deadline else timeout_s
        response = self._post(action, body, left_s)
        try:
            answer = response.json()
            if answer["success"]:
                return answer["result"]
            error = json.dumps(answer["error"], ensure_ascii=False).replace(self._token, "***")
        except (ValueError, KeyError, TypeError):
            error = None
        raise self._explain(action, response.status_code, error)

    def _post(self, action: str, body: dict[str, Any], timeout_s: float) -> requests.Response:
        answer: Future[requests.Response] = Future()

        def send() -> None:
            try:
                response = requests.post(
                    f"{self.url}/api/3/action/{action}",
                    auth=self._authorize,
                    allow_redirects=False,
                    timeout=timeout_s + CALL_TIMEOUT_S,
                    **body,
                )
                answer.set_result(response)
            except Exception as error:
                answer.set_exception(error)

        # A socket's timeout bounds neither a name's look-up nor an answer that trickles in.
        if timeout_s > 0:
            threading.Thread(target=send, daemon=True).start()
        try:
            return answer.result(timeout_s)
        except (TimeoutError, requests.Timeout):
            raise OutOfTimeError(f"CKAN at {self.url} did not finish {action} in time.") from None
        except (OSError, ValueError) as error:
            raise UnavailableError(
                f"Cannot reach CKAN at {self.url} ({type(error).__name__} in {action})."
            ) from None

    def _authorize(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        """As a plain header, the token would be replaced by a password in .netrc."""
        request.headers["Authorization"] = self._token
        return request

    def _explain(self, action: str, status: int, error: str | None) -> CkanError:
        if status == 413 or "upload too large" in (error or ""):
            return CkanError(
                "CKAN refuses a file as too large. Raise ckan.max_resource_size there, and the "
                "limit of any proxy before it."
            )
        if status in (401, 403):
            return CkanError(
                f"CKAN refused {action}. MAPSLAKE_CKAN_TOKEN must be a valid token of an editor of "
                "the dataset's organization."
            )
        if error:
            kind = NotFoundError if status == 404 else CkanError
            return kind(f"CKAN refused {action}: {error[:500]}")
        if status == 400:
            return CkanError(f"CKAN has no action {action}. Enable the plugins of deploy/ckan.")
        return UnavailableError(
            f"{self.url} answered {action} with HTTP {status}, not as CKAN does. Check the server "
            "and MAPSLAKE_CKAN_URL."
        )
