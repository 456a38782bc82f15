"""JSON: a table for each path that leads to records."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from mapslake.parse.readers import limits
from mapslake.parse.readers.grid import quote
from mapslake.parse.readers.header import is_labels
from mapslake.parse.readers.names import name_columns
from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import Table
from mapslake.parse.readers.typed import tabulate

Path = tuple[str, ...]
Fields = dict[str, Any]
_NESTED = frozenset({dict, list})
_CODE = re.compile(r"[A-Z]?\d+")
_SPACE = re.compile(r"\s*")


def read_json(source: Source) -> Iterator[Table]:
    try:
        yield from _read_tables(source)
    except RecursionError:
        limit = limits.MAX_JSON_DEPTH
        raise source.error(f"it is nested more than {limit} levels deep, the limit.") from None


def _read_tables(source: Source) -> Iterator[Table]:
    document = _load(source)
    if isinstance(document, dict) and document.get("type") in ("Topology", "FeatureCollection"):
        from mapslake.parse.readers.maps import read_geojson, read_topojson

        yield from (read_topojson if "arcs" in document else read_geojson)(source, document)
        return
    for page in document if isinstance(document, list) else [document]:
        _refuse_error(source, page, is_alone=page is document)
    found = _Finder(source)
    found.walk(document, (), _Around(None, {}))
    found.add_strays()
    tables = {".".join(path) or ".": records for path, records in found.records.items()}
    if not tables and isinstance(document, dict) and _is_flat(document.values()):
        tables = {".": [document]}
    if (chosen := source.read.records) and chosen not in tables:
        raise source.error(
            f"there are no records at {chosen!r}. "
            f"Paths with records: {', '.join(map(repr, list(tables)[:50])) or 'none'}."
        )
    for path in [chosen] if chosen else tables:
        source.check_size(len(tables[path]), len(set().union(*tables[path])))
        table = tabulate(tables[path])
        aliases = {name: _list_endings(name) for name in table.cells.columns}
        yield replace(table, aliases=aliases, location={"records": path})


def _load(source: Source) -> Any:
    """Return the document, or a list of them if several follow each other as in JSON Lines."""

    def make_object(pairs: list[tuple[str, Any]]) -> Fields:
        if len(fields := dict(pairs)) < len(pairs):
            for key, value in pairs:
                if fields[key] != value:
                    raise source.error(f"an object has two values for {key!r}. Remove one.")
        return fields

    text = source.read_text()
    decoder = json.JSONDecoder(object_pairs_hook=make_object, strict=False)
    documents, end = [], 0
    try:
        while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
            document, end = decoder.raw_decode(text, start)
            documents.append(document)
    except json.JSONDecodeError as error:
        raise source.error(
            f"it is not valid JSON ({error}). Correct it or download it again."
        ) from None
    return documents[0] if len(documents) == 1 else documents


def _refuse_error(source: Source, page: Any, is_alone: bool) -> None:
    if isinstance(page, dict) and (is_alone or len(page) == 1):
        error = page.get("error") or page.get("errors") or page.get("errore")
        if error or page.get("success") is False:
            raise source.error(
                f"it holds an error in place of data: {quote(json.dumps(error or page))}. "
                "Check the address, and whether it is still public."
            )


@dataclass
class _Around:
    """The objects around a record. Most hold no record, so they are flattened only on demand."""

    outer: "_Around | None"
    node: Fields
    prefix: Path = ()

    @cached_property
    def fields(self) -> Fields:
        return (self.outer.fields if self.outer else {}) | _flatten(self.node, self.prefix)


class _Finder:
    """Collects the records at every path, each with the fields of the objects around it."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.records: dict[Path, list[Fields]] = {}
        self.objects: list[tuple[Fields, Path, _Around]] = []
        self.stated = tuple((source.read.records or "").split("."))

    def walk(self, node: Any, path: Path, around: _Around, names: Any = None) -> None:
        if len(path) > limits.MAX_JSON_DEPTH:
            raise RecursionError
        if isinstance(node, dict) and (self._is_stated(path) or _is_keyed(node)):
            self._add_keyed(node, path, around)
        elif isinstance(node, dict) and _is_columns(node):
            for row in zip(*node.values(), strict=True):
                self._add(dict(zip(node, row, strict=True)), path, around)
        elif isinstance(node, dict):
            self.objects.append((node, path, around))
            self._descend(node, path, around)
        elif any(isinstance(item, dict) for item in node):
            for item in filter(None, node):
                self._add(item, path, around)
        elif node and all(isinstance(item, list) for item in node):
            self._add_arrays(node, path, around, names)

    def add_strays(self) -> None:
        """Add objects that stand where others have records, such as a list of one left bare."""
        for node, path, around in list(self.objects):
            if (*path, "*") in self.records:
                self._add_keyed(node, path, around)
            elif node and path in self.records:
                self.records[path].append(around.fields | _flatten(node, ()))

    def _add_keyed(self, node: Fields, path: Path, around: _Around) -> None:
        for key, item in node.items():
            self._add(item, (*path, "*"), _Around(around, {f"key {path.count('*') + 1}": key}))

    def _is_stated(self, path: Path) -> bool:
        return self.stated[: len(path) + 1] == (*path, "*")

    def _add_arrays(self, rows: list[Any], path: Path, around: _Around, names: Any) -> None:
        if rows[0] and all(isinstance(item, dict) for item in rows[0]):  # Pages of records.
            self.walk([item for page in rows for item in page], path, around)
            return
        if self.source.read.columns or not isinstance(names, list):
            names = self.source.read.columns
        if not names and all(isinstance(cell, str) for cell in rows[0]) and is_labels(rows[0]):
            names, *rows = rows
        names = name_columns([_name_field(name) for name in names])
        for n, row in enumerate(rows, 1):
            if names and len(row) != len(names):
                problem = f"record {n} has {len(row)} values for {len(names)} columns."
                raise self.source.error(f"{problem} Correct the file, or `read.columns`.")
            self._add(dict(zip(names, row, strict=True)) if names else row, path, around)

    def _add(self, item: Any, path: Path, around: _Around) -> None:
        if isinstance(item, list) and item and all(isinstance(i, dict) for i in item):
            self.walk(item, path, around)
            return
        if isinstance(item, list):
            names = self.source.read.columns
            fits = len(names) == len(item) and _is_flat(item)
            item = {names[n] if fits else f"column {n + 1}": cell for n, cell in enumerate(item)}
        elif not isinstance(item, dict):
            item = {"value": item}
        own = item if _is_flat(item.values()) else _flatten(item, ())
        # Its own fields come first, and win.
        record = {**own, **around.fields, **own} if around.fields else own
        self.records.setdefault(path, []).append(record)
        if own is not item:
            self._descend(item, path, around)

    def _descend(self, node: Fields, path: Path, around: _Around) -> None:
        if _is_flat(node.values()):
            return
        names = node.get("columns") or node.get("fields") or node.get("header")
        around = _Around(around, node, tuple(step for step in path if step != "*"))
        for key, child in node.items():
            if type(child) in _NESTED:
                self.walk(child, (*path, key), around, names)


def _flatten(node: Fields, prefix: Path) -> Fields:
    if len(prefix) > limits.MAX_JSON_DEPTH:
        raise RecursionError
    fields: Fields = {}
    start = ".".join((*prefix, ""))
    for key, value in node.items():
        if type(value) not in _NESTED:
            fields[start + key] = value
        elif type(value) is dict and not _is_keyed(value):
            fields |= _flatten(value, (*prefix, key))
    return fields


def _list_endings(path: str) -> list[str]:
    steps = path.split(".")
    return [".".join(steps[n:]) for n in range(1, len(steps))]


def _name_field(field: Any) -> str:
    return (
        str(field.get("id") or field.get("name") or "") if isinstance(field, dict) else str(field)
    )


def _is_flat(values: Iterable[Any]) -> bool:
    return _NESTED.isdisjoint(map(type, values))


def _is_keyed(node: Fields) -> bool:
    """Say whether an object's keys are data, such as codes, and not the names of fields."""
    if node and all(map(_CODE.fullmatch, node)):
        return True
    if len(node) < 10 or not all(value and type(value) is dict for value in node.values()):
        return False
    return len(set(map(tuple, node.values()))) == 1


def _is_columns(node: Fields) -> bool:
    columns = node.values()
    if len(node) < 2 or not all(column and type(column) is list for column in columns):
        return False
    return len(set(map(len, columns))) == 1 and _is_flat(column[0] for column in columns)
