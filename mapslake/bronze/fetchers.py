"""The ways in which a publisher offers a file, each from an entry to its files."""

import fnmatch
import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from mapslake.bronze.choosing import choose
from mapslake.bronze.client import Client, Reply
from mapslake.bronze.incoming import Incoming, MissingFileError
from mapslake.bronze.links import read_links
from mapslake.bronze.pages import turn_pages
from mapslake.bronze.screening import screen_download
from mapslake.bronze.sdmx import keep_years, write_headers, write_query
from mapslake.errors import MapslakeError
from mapslake.registry.addresses import fill, redact
from mapslake.registry.fetching import CkanSpec, SdmxSpec

_CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


@dataclass
class Signals:
    """The headers that ask whether a file has changed, with that file, by request."""

    known: dict[str, tuple[dict[str, str], Callable[[], Path], str]] = field(default_factory=dict)
    """From the last run: headers, a way to the archived copy, and its name."""
    seen: dict[str, tuple[dict[str, str], Incoming]] = field(default_factory=dict)
    was_resent: bool = False
    """The server was asked whether a file had changed, and sent it whole."""


@dataclass
class Fetcher:
    """Gets the files of one entry, year and part."""

    client: Client
    signals: Signals
    year: int | None
    part: str | None

    def __post_init__(self) -> None:
        self.entry = self.client.entry
        self.url = self._fill(self.entry.address or "")
        self.body = self.entry.body and self._fill(self.entry.body)

    def fetch(self) -> list[Incoming]:
        entry = self.entry
        if entry.link:
            return [self._get_file(url) for url in self._find_links(self._fill(entry.link))]
        if entry.ckan:
            return [self._get_file(url) for url in self._find_resources(entry.ckan)]
        if entry.sdmx:
            return [self._query_sdmx(entry.sdmx)]
        if entry.pages:
            prefix = f"{self.part}_" if self.part else ""
            return [
                Incoming(f"{prefix}page_{number:05}.json", reply.path, redact(reply.url), entry.key)
                for number, reply in enumerate(turn_pages(entry.pages, self._get_page), 1)
            ]
        if entry.form:
            from mapslake.bronze.jsf import Search

            fields = {name: self._fill(value) for name, value in entry.form.fields.items()}
            search = Search(self.client, self.url, entry.form.submit, fields)
            pages = search.submit_all(entry.form.each)
            return [Incoming(name, path, redact(self.url), entry.key) for name, path in pages]
        return [self._get_file(self.url, self.body)]

    def _fill(self, template: str) -> str:
        return fill(template, self.year, self.part)

    def _request(self, url: str, body: str | None, headers: Mapping[str, str]) -> Reply:
        if body is None:
            return self.client.request(url, None, headers)
        kind = "json" if body.lstrip().startswith(("{", "[")) else "x-www-form-urlencoded"
        return self.client.request(
            url, body.encode(), {**headers, "Content-Type": f"application/{kind}"}
        )

    def _get_file(
        self,
        url: str,
        body: str | None = None,
        headers: Mapping[str, str] | None = None,
        finish: Callable[[Incoming], Incoming] | None = None,
    ) -> Incoming:
        key = hashlib.sha256(url.encode()).hexdigest()
        known = self.signals.known.get(key)
        reply = self._request(url, body, {**(headers or {}), **(known[0] if known else {})})
        if known and reply.status == 304:
            conditions, find_copy, name = known
            file = Incoming(name, find_copy(), redact(url), self.entry.key)
        else:
            self.signals.was_resent |= known is not None
            may_be_page = self._may_be_page(url, reply)
            screen_download(reply.path, url, may_be_page=may_be_page, has_length=reply.has_length)
            file = Incoming(reply.name, reply.path, redact(url), self.entry.key)
            file = finish(file) if finish else file
            sent = reply.headers
            conditions = {ask: sent[name] for name, ask in _CONDITIONS.items() if name in sent}
        if conditions and body is None:
            self.signals.seen[key] = (conditions, file)
        return file

    def _may_be_page(self, url: str, reply: Reply) -> bool:
        names = (urlsplit(url).path, self.entry.mirror or "")
        # Some portals send an HTML table and call it a workbook.
        is_workbook = "excel" in reply.headers.get("Content-Type", "")
        is_export = is_workbook or "attachment" in reply.headers.get("Content-Disposition", "")
        return self.entry.html or is_export or any(re.search(r"\.x?html?$", n) for n in names)

    def _find_links(self, pattern: str) -> list[str]:
        links, page = self.client.visit.links, f"{self.url} {self.body}"
        if page not in links:
            links[page] = read_links(self._request(self.url, self.body, {}))
        return self._choose(links[page], pattern)

    def _find_resources(self, ckan: CkanSpec) -> list[str]:
        action = "package_show" if ckan.dataset else "resource_show"
        name = quote(self._fill(ckan.dataset or ckan.resource), safe="")
        reply = self.client.request(f"{self.url.rstrip('/')}/api/3/action/{action}?id={name}")
        match reply.read_json():
            case {"result": {"resources": list(resources)}} if ckan.dataset:
                links = {r["url"]: r.get("name") or "" for r in resources if r.get("url")}
                return self._choose(links, self._fill(ckan.resource))
            case {"result": {"url": str(url)}} if not ckan.dataset:
                return [url]
        raise MapslakeError(f"{reply.url} did not answer as CKAN does. Check the portal's address.")

    def _choose(self, links: Mapping[str, str], pattern: str) -> list[str]:
        def list_names(url: str) -> tuple[str, ...]:
            path = unquote(urlsplit(url).path)
            return url, unquote(url), path, path.rsplit("/", 1)[-1], links[url]

        fits = re.compile(fnmatch.translate(pattern), re.IGNORECASE).match
        matched = [url for url in links if any(map(fits, list_names(url)))]
        if not matched:
            raise MissingFileError(
                f"{self.url} offers nothing like {pattern!r}. Check the pattern."
            )
        return choose(matched, self.entry, pattern)

    def _query_sdmx(self, sdmx: SdmxSpec) -> Incoming:
        start, end = self.year or sdmx.start, self.year or sdmx.end
        flow = self._fill(sdmx.flow)
        url = write_query(self.url, flow, self._fill(sdmx.key), start, end)
        name = "_".join(filter(None, [flow.replace(",", "_"), self.part, str(self.year or "")]))

        def finish(file: Incoming) -> Incoming:
            return replace(file, name=f"{name}.csv", path=keep_years(file.path, url, start, end))

        return self._get_file(url, None, write_headers(sdmx), finish)

    def _get_page(self, page: int) -> Reply:
        body = self.body and self.body.replace("{page}", str(page))
        return self._request(self.url.replace("{page}", str(page)), body, {})
