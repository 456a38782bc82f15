"""One OpenMetadata server, and this lake's place in it."""

import logging
import re
from functools import cached_property
from typing import Any
from urllib.parse import quote

from mapslake.catalog.openmetadata.progress import recall, remember
from mapslake.catalog.remote import Remote, RemoteError
from mapslake.lake import Lake
from mapslake.registry.addresses import redact
from mapslake.settings import Settings

log = logging.getLogger("mapslake")

Json = dict[str, Any]


def find_api(settings: Settings) -> str:
    """The address may be that of the web pages or of the API."""
    return re.sub(r"(/api(/v1)?)?/*$", "", settings.openmetadata_url or "") + "/api"


def name_service(settings: Settings) -> str:
    """The server looks for an event's pipeline in the service that is named like its namespace."""
    return clean_name(settings.openlineage_namespace).replace(".", "_")


def clean_name(text: str) -> str:
    return re.sub(r":(?=:)", ": ", " ".join(text.replace('"', "'").split()))[:256] or "-"


def join_names(*names: str) -> str:
    return ".".join(f'"{name}"' if "." in name else name for name in names)


def count_milliseconds(moment: Any) -> int:
    return int(moment.timestamp() * 1000)


class Server:
    def __init__(self, lake: Lake, *, is_thorough: bool) -> None:
        """If thorough, it does not trust that what it once made is still there."""
        self.lake, self.is_thorough = lake, is_thorough
        self.remote = Remote(f"{find_api(lake.settings)}/v1", lake.settings.openmetadata_token)
        self.call = self.remote.call
        self.service = name_service(lake.settings)
        self._made: set[str] = set()
        self._types: dict[str, str] = {}

    def find(self, collection: str, name: str, fields: str | None = None) -> Json | None:
        path = f"{collection}/name/{quote(name, safe='')}"
        found = self.call("GET", path, allow=[404], fields=fields)
        return found and self._require_entity(found)

    def put(self, collection: str, body: Json) -> Json:
        return self._require_entity(self.call("PUT", collection, body))

    def find_type(self, name: str) -> str:
        if name not in self._types:
            self._types[name] = self._require_entity(self.find("metadata/types", name))["id"]
        return self._types[name]

    def make_once(self, collection: str, body: Json, method: str = "POST") -> None:
        """Create something shared. POST leaves alone one that exists, with its edits."""
        key = f"{self._service_id}/{collection}/{body.get('classification', '')}/{body['name']}"
        if key not in self._made and (self.is_thorough or not recall(self.lake.db, key)):
            self.call(method, collection, body, allow=[409])
            remember(self.lake.db, key, True)
        self._made.add(key)

    @cached_property
    def owner(self) -> Json | None:
        name = self.lake.settings.openmetadata_owner
        for kind in ("team", "user"):
            if found := self.find(f"{kind}s", name):
                return {"id": found["id"], "type": kind}
        log.warning("OpenMetadata has no team or user %r: set MAPSLAKE_OPENMETADATA_OWNER.", name)
        return None

    @cached_property
    def _service_id(self) -> str:
        """It changes if the server is emptied, and with it every key of `make_once`."""
        collection = "services/databaseServices"
        body = {"name": self.service, "serviceType": "Postgres"}
        return str((self.find(collection, self.service) or self.put(collection, body))["id"])

    def _require_entity(self, answer: Any) -> Json:
        if not (isinstance(answer, dict) and "id" in answer):
            raise RemoteError(f"{redact(self.remote.url)} does not answer as OpenMetadata does.")
        return answer
