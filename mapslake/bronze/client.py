"""HTTP requests for one entry: paced, limited, and with failures sorted into their kinds."""

import json
import logging
import mimetypes
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from email.message import Message
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from mapslake.bronze import hosts
from mapslake.bronze.incoming import MissingFileError
from mapslake.bronze.screening import refuse_error
from mapslake.bronze.transfer import DEADLINE_FACTOR, TooLargeError, Transfer
from mapslake.errors import MapslakeError, TransientError
from mapslake.lake import Lake
from mapslake.registry.addresses import redact
from mapslake.registry.fetching import FetchSpec

TIMEOUT_S, SDMX_TIMEOUT_S = 120, 300
MAX_REDIRECTS = 10
MAX_REQUESTS = 10_000
_SCRIPTS = ("", ".php", ".asp", ".aspx", ".ashx", ".jsp", ".do")


def _redact_log(record: logging.LogRecord) -> bool:
    record.msg, record.args = redact(record.getMessage()), ()
    return True


for _name in ("urllib3.connectionpool", "urllib3.connection", "urllib3.util.retry"):
    logging.getLogger(_name).addFilter(_redact_log)


class _Retry(Retry):
    def is_retry(self, method: str, status_code: int, has_retry_after: bool = False) -> bool:
        # Retry-After is for every process to honour, so it goes to the database instead.
        return not has_retry_after and super().is_retry(method, status_code)


RETRY = _Retry(
    total=2,
    read=False,
    other=0,
    status_forcelist=(502, 503, 504),
    backoff_factor=0.5,
    raise_on_status=False,
    retry_after_max=7 * 24 * 3600,
)


@dataclass(frozen=True)
class Reply:
    url: str
    """After any redirects."""
    path: Path
    status: int
    headers: Mapping[str, str]

    @property
    def name(self) -> str:
        """The file's name as a browser would save it."""
        message = Message()
        for header in ("Content-Disposition", "Content-Type"):
            message[header] = self.headers.get(header, "")
        text = message.get_filename() or unquote(urlsplit(self.url).path.split(";")[0])
        name = PurePosixPath("".join(filter(str.isprintable, text)).replace("\\", "/"))
        if name.suffix.lower() not in _SCRIPTS:
            return name.name
        return (name.stem or "index") + (
            mimetypes.guess_extension(message.get_content_type()) or ""
        )

    @property
    def has_length(self) -> bool:
        return "Content-Length" in self.headers or "Transfer-Encoding" in self.headers

    def read_json(self) -> Any:
        refuse_error(self.path, redact(self.url))
        try:
            return json.loads(self.path.read_bytes())
        except (ValueError, RecursionError):
            raise MapslakeError(f"{self.url} did not answer in JSON. Check the address.") from None


@dataclass
class Visit:
    """What the requests of one run share."""

    lake: Lake
    folder: Path
    session: requests.Session = field(default_factory=requests.Session)
    answering: set[str] = field(default_factory=set)
    down: set[str] = field(default_factory=set)
    links: dict[str, dict[str, str]] = field(default_factory=dict)
    """Of each landing page read so far, so that it is not asked for once per year."""

    def __post_init__(self) -> None:
        self.session.headers["User-Agent"] = "mapslake"

    def note_fault(self, host: str) -> None:
        """Give up on a host, unless it has just answered: then one file may be at fault."""
        if host not in self.answering:
            self.down.add(host)
        self.answering.discard(host)


class Client:
    def __init__(self, visit: Visit, entry: FetchSpec) -> None:
        self.visit, self.entry = visit, entry
        default_s = SDMX_TIMEOUT_S if entry.sdmx else TIMEOUT_S
        self.timeout_s = visit.lake.settings.timeout_s or entry.timeout_s or default_s
        self._size_bytes = self._count = 0

    def request(
        self,
        url: str,
        data: bytes | Mapping[str, str] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Reply:
        """GET, or POST if there is data. Return only a reply with status 200 or 304."""
        path = self.visit.folder / uuid.uuid4().hex
        all_headers = requests.structures.CaseInsensitiveDict(headers)
        all_headers.update(self.entry.headers)
        draft = requests.Request("GET" if data is None else "POST", url, all_headers, data=data)
        try:
            request = self.visit.session.prepare_request(draft)
            # Redirects are followed here so that each counts against its host's rate.
            for _ in range(MAX_REDIRECTS + 1):
                response = self._send(request, path)
                if response.next is None:
                    self._check_status(response, url)
                    return Reply(response.url, path, response.status_code, response.headers)
                request = response.next
        except (ValueError, requests.exceptions.InvalidJSONError):
            # The library's own message would quote the credentials.
            raise MapslakeError(
                f"{url} is not a valid http(s) address, redirects to one that is not, or has a "
                "header that cannot be sent. Check its entry."
            ) from None
        raise MapslakeError(f"{url} redirects more than {MAX_REDIRECTS} times. Check the address.")

    def _send(self, request: requests.PreparedRequest, path: Path) -> requests.Response:
        visit, url = self.visit, request.url or ""
        if not url.lower().startswith(("http://", "https://")):
            raise ValueError
        host = hosts.name_host(url)
        if host in visit.down:
            raise hosts.HostDownError(f"{host} is down. Run it again later.")
        self._count += 1
        if self._count > MAX_REQUESTS:
            raise MapslakeError(
                f"{url} needs over {MAX_REQUESTS:,} requests. Ask for larger pages."
            )
        is_paced = hosts.wait_for_turn(visit.lake, host, self.entry.requests_per_minute)
        adapter = visit.session.get_adapter(url)
        assert isinstance(adapter, HTTPAdapter)
        adapter.max_retries = Retry(0, read=False) if is_paced else RETRY
        room_bytes = self.entry.max_size_mb * 1e6 - self._size_bytes
        transfer = Transfer(visit.session, request, path, self.timeout_s, room_bytes)
        try:
            response = transfer.complete(urlsplit(url).path)
        except TooLargeError:
            raise MapslakeError(
                f"{url} is over the limit of {self.entry.max_size_mb:g} MB. "
                "Raise `max_size_mb` in its entry."
            ) from None
        except requests.exceptions.SSLError:
            visit.down.add(host)
            raise MapslakeError(
                f"{url}: no secure connection could be made. If its certificate is from an "
                "authority that you trust, set REQUESTS_CA_BUNDLE."
            ) from None
        except (requests.Timeout, requests.ConnectionError) as error:
            visit.note_fault(host)
            raise TransientError(f"{url} {self._describe_silence(error)}") from None
        except (requests.exceptions.ChunkedEncodingError, requests.exceptions.ContentDecodingError):
            raise TransientError(f"{url} was cut short. Run it again.") from None
        self._size_bytes += transfer.size_bytes
        self._note_answer(host, response)
        return response

    def _describe_silence(self, error: Exception) -> str:
        if isinstance(error, requests.Timeout) or "timed out" in str(error):
            return (
                f"timed out: it may be silent for {self.timeout_s:g} s and take "
                f"{DEADLINE_FACTOR * self.timeout_s:g} s in all. Run it again later, or raise "
                "MAPSLAKE_TIMEOUT_S."
            )
        return "cannot be reached. Run it again later or, with no internet, set MAPSLAKE_MIRROR."

    def _note_answer(self, host: str, response: requests.Response) -> None:
        if response.status_code not in (429, 502, 503, 504):
            self.visit.answering.add(host)
            return
        try:
            pause_s = RETRY.get_retry_after(response.raw) or 0
        except InvalidHeader:
            pause_s = 0
        if response.status_code == 429:
            self.visit.down.add(host)
            pause_s = max(pause_s, hosts.BAN_S if host in hosts.BANNING_HOSTS else 0)
        self.visit.note_fault(host)
        hosts.block_host(self.visit.lake, host, pause_s)

    def _check_status(self, response: requests.Response, url: str) -> None:
        status = response.status_code
        answer = f"{url} answered HTTP {status}"
        is_conditional = any(name.startswith("If-") for name in response.request.headers)
        if status == 200 or (status == 304 and is_conditional):
            return
        if status in (204, 404, 410):
            raise MissingFileError(f"{answer}: there is no such file. Check the address.")
        if status >= 500 or status in (202, 408, 429):
            raise TransientError(f"{answer}. Run it again later.")
        raise MapslakeError(f"{answer}. Check the address and `headers` in its entry.")
