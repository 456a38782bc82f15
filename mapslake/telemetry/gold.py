"""Rebuilds the gold series of the tags whose certified deliveries or rules have changed."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from psycopg import sql

from mapslake.db.connection import Connection
from mapslake.gold.table import read_columns
from mapslake.hashes import hash_values
from mapslake.registry.telemetry import TagSpec, TelemetrySpec, fits_tag
from mapslake.resources import read_sql
from mapslake.telemetry.chunks import ChunkWriter, Layers, Part, overlay_deliveries
from mapslake.telemetry.rules import apply_rules, compare_with_meters
from mapslake.telemetry.series import Series


class _Tag(NamedTuple):
    project: str
    name: str
    rules: TagSpec
    built_from: str | None
    layers: Layers


def rebuild_gold(db: Connection, spec: TelemetrySpec, code_version: str, *, is_forced: bool) -> int:
    """Return how many tags were rebuilt. The caller holds a transaction."""
    tags = _list_tags(db, spec)
    meters = {key: _list_meters(tags, tag) for key, tag in tags.items() if tag.rules.total_of}

    @cache
    def describe(key: int) -> str:
        return hash_values(code_version, repr(tags[key].rules), tags[key].layers)

    wanted = {key: hash_values(*map(describe, [key, *meters.get(key, ())])) for key in tags}
    stale = [key for key, tag in tags.items() if is_forced or tag.built_from != wanted[key]]
    writer, rows = ChunkWriter(db), []
    waiting = {key for key in stale if key not in meters}

    def store(key: int, series: Series) -> None:
        tag = tags[key].rules
        rows.append((tag.label, tag.unit, writer.add(key, series), wanted[key], key))
        waiting.discard(key)

    def flag_meters(total: int) -> Iterator[tuple[TagSpec, Series]]:
        for key, series in _flag_series(db, tags, meters[total]):
            if key in waiting:
                store(key, series)
            yield tags[key].rules, series

    # Zones go first, so that their meters are flagged once.
    for key, series in _flag_series(db, tags, [key for key in stale if key in meters]):
        compare_with_meters(tags[key].rules, series, flag_meters(key))
        store(key, series)
    for key, series in _flag_series(db, tags, sorted(waiting)):
        store(key, series)
    writer.flush()
    with db.cursor() as cursor:
        cursor.executemany(
            "UPDATE silver.tags SET label = %s, unit = %s, gold_chunks = %s, gold_fingerprint = %s"
            " WHERE id = %s",
            rows,
        )
    db.execute(read_sql("telemetry/drop_unused"), {"dataset": spec.id})
    _define_view(db, spec)
    return len(stale)


def _flag_series(
    db: Connection, tags: dict[int, _Tag], keys: list[int]
) -> Iterator[tuple[int, Series]]:
    for key, samples, devices in overlay_deliveries(db, {key: tags[key].layers for key in keys}):
        yield key, apply_rules(tags[key].rules, samples, devices)


def _list_tags(db: Connection, spec: TelemetrySpec) -> dict[int, _Tag]:
    layers: dict[int, Layers] = defaultdict(list)
    certified = db.execute(read_sql("telemetry/certified"), {"dataset": spec.id}, binary=True)
    for key, digests, devices, *window in certified:
        layers[key].append([Part(*chunk, *window) for chunk in zip(digests, devices, strict=True)])
    find_rules, tags = spec.index_tags(), {}
    query = "SELECT id, project, name, gold_fingerprint FROM silver.tags WHERE dataset = %s"
    for key, project, name, built_from in db.execute(query, [spec.id]):
        rules = find_rules(name)
        tags[key] = _Tag(
            project, name, rules or TagSpec(), built_from, layers[key] if rules else []
        )
    return tags


def _list_meters(tags: dict[int, _Tag], total: _Tag) -> list[int]:
    meters = {
        tag.name: key
        for key, tag in tags.items()
        if tag.project == total.project and tag.layers and tag is not total
        if any(fits_tag(tag.name, pattern) for pattern in total.rules.total_of)
    }
    return [meters[name] for name in sorted(meters)]


def _define_view(db: Connection, spec: TelemetrySpec) -> None:
    view = sql.Identifier("gold", spec.id)
    # Replacing a view would wait for its readers, and hold up new ones.
    if not read_columns(db, spec.id):
        db.execute(sql.SQL(read_sql("telemetry/create_view")).format(view=view, dataset=spec.id))
    db.execute(sql.SQL("COMMENT ON VIEW {} IS {}").format(view, spec.title))
