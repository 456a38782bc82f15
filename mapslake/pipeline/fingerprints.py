"""Hashes of everything that a result depends on. A result whose hash differs is stale."""

from datetime import date
from functools import cache

from mapslake.db.connection import Connection, fetch_value
from mapslake.hashes import hash_values
from mapslake.lake import Lake
from mapslake.quality.contracts import DELIVERY_PATH, SHARED_PATH, find_own_contract
from mapslake.registry.load import RunnableSpec
from mapslake.registry.reading import find_parser
from mapslake.registry.spec import DatasetSpec
from mapslake.registry.telemetry import TelemetrySpec
from mapslake.resources import PACKAGE, read_sql
from mapslake.territories.version import find_territories_version

_DESCRIPTIVE_KEYS = {
    *("title", "description", "publisher", "licence", "frequency", "theme"),
    *("verified", "active", "publish", "privacy"),
}


def fingerprint_batches(lake: Lake, spec: RunnableSpec) -> str:
    """Covers the spec, its contracts and parser, the parsing code and the territories."""
    reads = filter(None, [spec.read, *(entry.read for entry in spec.files)])
    parsers = [find_parser(read.parser, lake.settings.registries) for read in reads if read.parser]
    if isinstance(spec, TelemetrySpec):
        keys, shared, code = _describe_deliveries(spec), DELIVERY_PATH, "telemetry"
    else:
        keys = spec.model_dump_json(exclude=_DESCRIPTIVE_KEYS, exclude_defaults=True)
        shared, code = SHARED_PATH, "territories/resolve"
    paths = (shared, find_own_contract(spec), *parsers)
    return hash_values(
        keys,
        *(path.read_bytes() for path in paths if path),
        hash_code("parse", code),
        find_territories_version(lake.db) if spec.needs_territories else None,
    )


def _describe_deliveries(spec: TelemetrySpec) -> str:
    """Leaves out gold's rules: changing a limit must not send every delivery back to `parse`."""
    others = _DESCRIPTIVE_KEYS | {"tags", "rules", "certify", "project", "source_type"}
    tags = [(name, t.column, t.device, t.duplicates) for name, t in spec.complete_tags().items()]
    return spec.model_dump_json(exclude=others, exclude_defaults=True) + repr(tags)


def fingerprint_telemetry_gold(db: Connection, spec: TelemetrySpec) -> str:
    """Covers the certified deliveries and the rules."""
    return hash_values(
        spec.model_dump_json(include={"title", "tags", "rules"}, exclude_unset=True),
        hash_code("telemetry"),
        fetch_value(db, read_sql("telemetry/gold_inputs"), [spec.id]),
    )


def fingerprint_gold_years(db: Connection, spec: DatasetSpec) -> dict[int, str]:
    """Covers each year's editions, the rules, the weights and the territories in force today."""
    is_weighed = any(v.rule in ("mean", "mean_area", "last") for v in spec.variables.values())
    parameters = {"is_weighed": is_weighed, "today": date.today()}
    common = hash_values(
        spec.model_dump_json(include={"title", "territory", "dimensions", "variables"}),
        hash_code("reconcile", "gold"),
        db.execute(read_sql("pipeline/gold_inputs"), parameters).fetchone(),
    )
    years = db.execute(read_sql("pipeline/year_editions"), {"dataset": spec.id})
    return {year: hash_values(common, editions) for year, editions in years}


@cache
def hash_code(*packages: str) -> str:
    paths = [path for package in packages for path in sorted((PACKAGE / package).rglob("*.py"))]
    return hash_values(*(path.read_bytes() for path in paths))
