"""Hashes of everything that a result depends on. A result whose hash differs is stale."""

import hashlib
from datetime import date
from functools import cache

from mapslake.db.connection import Connection, fetch_value
from mapslake.lake import Lake
from mapslake.quality.contracts import SHARED_PATH, find_own_contract
from mapslake.registry.reading import find_parser
from mapslake.registry.spec import DatasetSpec
from mapslake.resources import PACKAGE, read_sql

_DESCRIPTIVE_KEYS = {
    *("title", "description", "publisher", "licence", "frequency", "theme"),
    *("verified", "active", "publish", "privacy"),
}


def fingerprint_batches(lake: Lake, spec: DatasetSpec) -> str:
    """Covers the spec, its contracts and parser, the parsing code and the territories."""
    reads = filter(None, [spec.read, *(entry.read for entry in spec.files)])
    parsers = [find_parser(read.parser, lake.settings.registries) for read in reads if read.parser]
    paths = (SHARED_PATH, find_own_contract(spec), *parsers)
    return _hash(
        spec.model_dump_json(exclude=_DESCRIPTIVE_KEYS, exclude_defaults=True),
        *(path.read_bytes() for path in paths if path),
        _hash_code("parse", "territories/resolve"),
        fetch_value(
            lake.db, "SELECT content_hash FROM silver.foundation_builds ORDER BY id DESC LIMIT 1"
        ),
    )


def fingerprint_gold_years(db: Connection, spec: DatasetSpec) -> dict[int, str]:
    """Covers each year's editions, the rules, the weights and the territories in force today."""
    is_weighed = any(v.rule in ("mean", "mean_area", "last") for v in spec.variables.values())
    parameters = {"is_weighed": is_weighed, "today": date.today()}
    common = _hash(
        spec.model_dump_json(include={"title", "territory", "dimensions", "variables"}),
        _hash_code("reconcile", "gold"),
        db.execute(read_sql("pipeline/gold_inputs"), parameters).fetchone(),
    )
    years = db.execute(read_sql("pipeline/year_editions"), {"dataset": spec.id})
    return {year: _hash(common, editions) for year, editions in years}


@cache
def _hash_code(*packages: str) -> str:
    paths = [path for package in packages for path in sorted((PACKAGE / package).rglob("*.py"))]
    return _hash(*(path.read_bytes() for path in paths))


def _hash(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
