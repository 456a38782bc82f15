"""CKAN's Action API."""

import json
import re
from typing import Any

from mapslake.catalog.remote import PATIENT_S, Remote, RemoteError
from mapslake.errors import MapslakeError
from mapslake.settings import Settings

UPLOAD_TIMEOUT_S = 600

Files = dict[str, tuple[str, bytes]]


class CkanError(MapslakeError):
    """CKAN did not do what was asked."""


class NotFoundError(CkanError):
    pass


class UnavailableError(CkanError):
    """Any other call would fail in the same way."""


class CkanClient:
    def __init__(self, settings: Settings) -> None:
        self.url, self._token = settings.ckan_url or "", settings.ckan_token or ""
        self.remote = Remote(self.url, self._token, scheme="")

    def _require_settings(self) -> None:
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
        self._require_settings()
        form = {key: json.dumps(value) for key, value in fields.items()}
        body = {"data": form, "files": files} if files else {"json": fields}
        patience_s = UPLOAD_TIMEOUT_S if files or "records" in fields else PATIENT_S
        try:
            response = self.remote.send("POST", f"api/3/action/{action}", patience_s, **body)
        except RemoteError as fault:
            raise UnavailableError(f"CKAN at {fault}") from None
        try:
            answer = response.json()
            if answer["success"]:
                return answer["result"]
            error = json.dumps(answer["error"], ensure_ascii=False).replace(self._token, "***")
        except (ValueError, KeyError, TypeError):
            error = None
        raise self._explain(action, response.status_code, error)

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
