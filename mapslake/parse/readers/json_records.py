"""JSON: a table for each path that leads to records."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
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
_SPACE = re.compile(r"\s*")


def read_json(source: Source) -> Iterator[Table]:
    document = _load(source)
    if isinstance(document, dict) and document.get("type") in ("Topology", "FeatureCollection"):
        from mapslake.parse.readers.maps import read_geojson, read_topojson

        yield from (read_topojson if "arcs" in document else read_geojson)(source, document)
        return
    for page in document if isinstance(document, list) else [document]:
        _refuse_error(source, page, is_alone=page is document)
    found = _Finder(source)
    found.walk(document, (), {})
    found.add_strays()
    tables = {".".join(path) or ".": records for path, records in found.records.items()}
    if not tables and isinstance(document, dict) and not any(map(_is_nested, document.values())):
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

    text, decoder = (
        source.read_text(),
        json.JSONDecoder(object_pairs_hook=make_object, strict=False),
    )
    documents, end = [], 0
    try:
        while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
            document, end = decoder.raw_decode(text, start)
            documents.append(document)
    except json.JSONDecodeError as error:
        raise source.error(
            f"it is not valid JSON ({error}). Correct it or download it again."
        ) from None
    except RecursionError:
        raise _refuse_depth(source) from None
    return documents[0] if len(documents) == 1 else documents


def _refuse_error(source: Source, page: Any, is_alone: bool) -> None:
    if isinstance(page, dict) and (is_alone or len(page) == 1):
        error = page.get("error") or page.get("errors") or page.get("errore")
        if error or page.get("success") is False:
            raise source.error(
                f"it holds an error in place of data: {quote(json.dumps(error or page))}. "
                "Check the address, and whether it is still public."
            )


def _refuse_depth(source: Source) -> Exception:
    return source.error(f"it is nested more than {limits.MAX_JSON_DEPTH} levels deep, the limit.")


class _Finder:
    """Collects the records at every path, each with the fields of the objects around it."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.records: dict[Path, list[Fields]] = {}
        self.objects: list[tuple[Fields, Path, Fields]] = []
        self.stated = tuple((source.read.records or "").split("."))

    def walk(self, node: Any, path: Path, around: Fields, names: Any = None) -> None:
        if len(path) > limits.MAX_JSON_DEPTH:
            raise _refuse_depth(self.source)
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
                self.records[path].append(around | self._flatten(node, ()))

    def _add_keyed(self, node: Fields, path: Path, around: Fields) -> None:
        for key, item in node.items():
            self._add(item, (*path, "*"), around | {f"key {path.count('*') + 1}": key})

    def _is_stated(self, path: Path) -> bool:
        return self.stated[: len(path) + 1] == (*path, "*")

    def _add_arrays(self, rows: list[Any], path: Path, around: Fields, names: Any) -> None:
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

    def _add(self, item: Any, path: Path, around: Fields) -> None:
        if isinstance(item, list) and item and all(isinstance(i, dict) for i in item):
            self.walk(item, path, around)
            return
        if isinstance(item, list):
            names = self.source.read.columns
            fits = len(names) == len(item) and not any(map(_is_nested, item))
            item = {names[n] if fits else f"column {n + 1}": cell for n, cell in enumerate(item)}
        elif not isinstance(item, dict):
            item = {"value": item}
        is_flat = not any(map(_is_nested, item.values()))
        own = item if is_flat else self._flatten(item, ())
        self.records.setdefault(path, []).append(
            own | {k: v for k, v in around.items() if k not in own}
        )
        if not is_flat:
            self._descend(item, path, around)

    def _descend(self, node: Fields, path: Path, around: Fields) -> None:
        names = node.get("columns") or node.get("fields") or node.get("header")
        around = around | self._flatten(node, tuple(step for step in path if step != "*"))
        for key, child in node.items():
            if _is_nested(child):
                self.walk(child, (*path, key), around, names)

    def _flatten(self, node: Fields, prefix: Path) -> Fields:
        if len(prefix) > limits.MAX_JSON_DEPTH:
            raise _refuse_depth(self.source)
        fields: Fields = {}
        for key, value in node.items():
            if isinstance(value, dict) and not _is_keyed(value):
                fields |= self._flatten(value, (*prefix, key))
            elif not _is_nested(value):
                fields[".".join((*prefix, key))] = value
        return fields


def _list_endings(path: str) -> list[str]:
    steps = path.split(".")
    return [".".join(steps[n:]) for n in range(1, len(steps))]


def _name_field(field: Any) -> str:
    return (
        str(field.get("id") or field.get("name") or "") if isinstance(field, dict) else str(field)
    )


def _is_nested(value: Any) -> bool:
    return isinstance(value, dict | list)


def _is_keyed(node: Fields) -> bool:
    """Say whether an object's keys are data, such as codes, and not the names of fields."""
    if node and all(re.fullmatch(r"[A-Z]?\d+", key) for key in node):
        return True
    shapes = Counter(tuple(value) if isinstance(value, dict) else () for value in node.values())
    return len(node) >= 10 and len(shapes) == 1 and () not in shapes


def _is_columns(node: Fields) -> bool:
    lengths = {len(value) if isinstance(value, list) else 0 for value in node.values()}
    is_even = len(node) > 1 and len(lengths) == 1 and 0 not in lengths
    return is_even and not any(_is_nested(column[0]) for column in node.values())
