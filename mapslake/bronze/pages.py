"""JSON that comes a page at a time."""

from collections.abc import Callable
from typing import Any

from mapslake.bronze.client import Reply
from mapslake.bronze.incoming import MissingFileError
from mapslake.errors import MapslakeError, TransientError
from mapslake.registry.fetching import PagesSpec


def turn_pages(pages: PagesSpec, get_page: Callable[[int], Reply]) -> list[Reply]:
    """Go on to the total or to an empty page: a short one may only be the server's own cap."""
    first = int(pages.by == "number") if pages.first is None else pages.first
    replies: dict[int, Reply] = {}
    count, total = 0, None
    while total is None or count < total:
        try:
            reply = get_page(first + (count if pages.by == "offset" else len(replies)))
            document = reply.read_json()
        except MissingFileError as error:
            if not count:
                raise
            raise TransientError(
                f"the pages broke off after {count} records. {error} "
                "If that is how they end, set `pages.total`."
            ) from None
        records = _look_up(document, pages.records, list, reply.url)
        if not records:
            break
        if pages.total:
            total = int(_look_up(document, pages.total, int, reply.url))
        if (digest := hash(repr(records))) in replies:
            raise MapslakeError(
                f"{reply.url} repeats an earlier page. Check where {{page}} stands."
            )
        replies[digest] = reply
        count += len(records)
    if not count:
        raise MissingFileError(f"{reply.url} has no records.")
    if total not in (None, count):
        raise TransientError(f"{reply.url} announced {total} records but gave {count}.")
    return list(replies.values())


def _look_up(document: Any, path: str, kind: type, url: str) -> Any:
    for key in filter(None, path.split(".")):
        document = document.get(key) if isinstance(document, dict) else None
    if not (isinstance(document, kind) or (kind is int and str(document).isdecimal())):
        what = "list of records" if kind is list else "count"
        raise MapslakeError(f"{url} has no {what} at {path!r}. Check `pages` in its entry.")
    return document
