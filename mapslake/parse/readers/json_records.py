"""JSON: a table for each path that leads to records."""

import json
from collections.abc import Iterator
from dataclasses import replace

from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import Table
from mapslake.parse.readers.typed import make_table


def read_json(source: Source) -> Iterator[Table]:
    document = json.loads(source.read_text())
    if isinstance(document, dict) and document.get("type") in ("Topology", "FeatureCollection"):
        from mapslake.parse.readers.maps import read_map

        yield from read_map(source)
        return
    for key, rows in (document if isinstance(document, dict) else {"": document}).items():
        if isinstance(rows, list) and rows and isinstance(rows[0], dict):
            names = dict.fromkeys(name for row in rows for name in row)
            table = make_table({name: [row.get(name) for row in rows] for name in names})
            yield replace(table, location={"records": key})
