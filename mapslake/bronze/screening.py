"""Tells a publisher's file from an error sent in its place, or from a part of it."""

import json
import os
import re
import zipfile
from pathlib import Path
from typing import Any

from mapslake.bronze.incoming import MissingFileError, is_page, read_head
from mapslake.errors import TransientError

MAX_ERROR_BYTES = 100_000
_ERROR_KEYS = {"error", "errors", "errore", "errcode", "exception", "fault"}
_ERROR_TITLE = re.compile(
    r"(?i)\b(errore?|not found|non trovat[ao]|unavailable|non disponibile|maintenance"
    r"|in manutenzione|denied|negato|forbidden|rejected|expired|scaduta)\b"
)
_MESSAGE_KEYS = {"message", "messaggio", "detail"}


def refuse_error(path: Path, label: str) -> None:
    """Raise if a file is empty, a page with no table, or a service's error object."""
    head = read_head(path)
    if not head:
        raise MissingFileError(f"{label} is empty.")
    if is_page(head) and not re.search(rb"(?i)<table", path.read_bytes()):
        raise MissingFileError(f"{label} is a web page with no table{_quote_title(head)}.")
    if path.stat().st_size <= MAX_ERROR_BYTES and _is_error_document(path, head):
        raise MissingFileError(f"{label} is an error message, not data: {_quote(head)}.")


def screen_download(path: Path, label: str, *, may_be_page: bool, has_length: bool) -> None:
    """Raise unless a reply with status 200 is a whole data file."""
    refuse_error(path, label)
    head = read_head(path)
    if is_page(head) and not may_be_page:
        raise MissingFileError(
            f"{label} is a web page{_quote_title(head)}, not a data file. Check the address; "
            "if the page itself holds the data, add `html: true` to its entry."
        )
    if is_page(head) and _ERROR_TITLE.search(_quote_title(head)):
        raise MissingFileError(f"{label} is an error page{_quote_title(head)}.")
    if _is_cut(path, head, has_length):
        raise TransientError(f"{label} was cut short. Run it again.")
    is_plain_text = not re.match(rb"[<\[{]|PK|%PDF|PAR1|\x1f\x8b", head)
    if is_plain_text and path.stat().st_size < 4096 and len(head.strip().splitlines()) == 1:
        raise MissingFileError(f"{label} is one line with no rows: {_quote(head)}.")


def _is_error_document(path: Path, head: bytes) -> bool:
    if head.startswith(b"<"):
        root = re.search(rb"<(?:\w+:)?(\w+)", head)
        return bool(root and re.search(rb"(?i)error|exception|fault", root[1]))
    if not head.startswith(b"{"):
        return False
    try:
        return _is_error_object(json.loads(path.read_bytes()))
    except (ValueError, RecursionError):
        return False


def _is_error_object(document: dict[str, Any]) -> bool:
    match document:
        case {"resultset": [{"ERRCODE": _}, *_]} | {"success": False}:
            return True
    filled = {key.lower(): value for key, value in document.items() if value}
    # A message beside records is a remark, not an error.
    has_records = any(
        isinstance(value, list | dict) for key, value in filled.items() if key not in _ERROR_KEYS
    )
    is_empty_page = [] in document.values() and not filled.keys() & _ERROR_KEYS
    return bool(filled.keys() & (_ERROR_KEYS | _MESSAGE_KEYS)) and not (
        has_records or is_empty_page
    )


def _is_cut(path: Path, head: bytes, has_length: bool) -> bool:
    with path.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 65536))
        tail = file.read()
    if head.startswith(b"PK\x03\x04"):
        return not zipfile.is_zipfile(path)
    if head.startswith(b"%PDF"):
        return b"%%EOF" not in tail
    if head.startswith(b"PAR1"):
        return not tail.endswith(b"PAR1")
    if re.match(rb'\{\s*"|\[\s*[\[{]', head):
        return not tail.rstrip().endswith((b"}", b"]"))
    if has_length or b"\0" in head:
        return False
    # The server marked the end only by hanging up, so the text must show that it is whole.
    if head.startswith(b"<"):
        return b"<html" in head.lower() and b"</html" not in tail.lower()
    *earlier, last = tail.split(b"\n")
    separator = max(b";,\t|", key=tail.count)
    return bool(earlier and last.strip()) and last.count(separator) < earlier[-1].count(separator)


def _quote(text: bytes) -> str:
    return repr(" ".join(text.decode(errors="replace").split())[:200])


def _quote_title(head: bytes) -> str:
    title = re.search(rb"(?i)<(?:title|h1)[^<>]*>([^<]+)", head)
    return f" ({_quote(title[1])})" if title else ""
