"""The links on a landing page."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urldefrag, urljoin

from mapslake.bronze.client import Reply
from mapslake.bronze.incoming import read_head


def read_links(reply: Reply) -> dict[str, str]:
    """Return each link's address and text. In a JSON index, every string is taken as a link."""
    from bs4 import BeautifulSoup

    base = reply.url
    if read_head(reply.path).startswith((b"{", b"[")):
        found = [(text, "") for text in _list_strings(reply.read_json())]
    else:
        page = BeautifulSoup(reply.path.read_bytes(), "lxml")
        if declared := page.select_one("base[href]"):
            base = urljoin(base, str(declared["href"]))
        found = [(str(a["href"]), " ".join(a.get_text().split())) for a in page.select("a[href]")]
    links: dict[str, str] = {}
    for href, text in found:
        try:
            url = urldefrag(urljoin(base, href.strip())).url
        except ValueError:
            continue
        links[url] = links.get(url) or text
    return links


def _list_strings(document: Any) -> Iterator[str]:
    waiting = [document]
    for value in waiting:
        if isinstance(value, dict | list):
            waiting.extend(value.values() if isinstance(value, dict) else value)
        elif isinstance(value, str):
            yield value
