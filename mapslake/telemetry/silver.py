"""Adds a delivery to silver, beside those that it overlaps."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
import pandas as pd

from mapslake.batches import Batch
from mapslake.db.connection import Connection
from mapslake.db.frames import copy_into
from mapslake.registry.telemetry import TelemetrySpec
from mapslake.resources import read_sql
from mapslake.telemetry.chunks import ChunkWriter, Layers, Part, overlay_deliveries
from mapslake.telemetry.parsed import ParsedDelivery
from mapslake.telemetry.series import Series
from mapslake.territories.history import load_history
from mapslake.territories.resolve.points import locate_points

_STORED = ["device", "asset", "longitude", "latitude", "first_at", "last_at"]


class Load(NamedTuple):
    new: int
    changed: int
    unchanged: int


def upsert_delivery(
    db: Connection, spec: TelemetrySpec, batch: Batch, parsed: ParsedDelivery
) -> Load:
    series, writer = parsed.series, ChunkWriter(db)
    with db.transaction():
        names = {
            "dataset": spec.id,
            "project": batch.project,
            "names": list(series["tag"].unique()),
        }
        tag_ids = series["tag"].map(dict(db.execute(read_sql("telemetry/define_tags"), names)))
        own: dict[int, list[Series]] = defaultdict(list)
        chunks = []
        for tag_id, samples in zip(tag_ids.tolist(), parsed.list_samples(), strict=True):
            own[tag_id].append(samples)
            chunks.append("{" + ",".join(map(str, writer.add(tag_id, samples))) + "}")
        writer.flush()
        rows = series[_STORED].assign(
            batch_id=batch.id,
            tag_id=tag_ids,
            chunks=chunks,
            territory_id=_locate_devices(db, batch, series),
        )
        db.execute("DELETE FROM silver.delivered_series WHERE batch_id = %s", [batch.id])
        copy_into(db, "silver.delivered_series", rows)
        load = _compare_with_earlier(db, batch, own)
        db.execute("DELETE FROM silver.delivery_loads WHERE batch_id = %s", [batch.id])
        db.execute("INSERT INTO silver.delivery_loads VALUES (%s, %s, %s, %s)", [batch.id, *load])
    return load


def _locate_devices(db: Connection, batch: Batch, series: pd.DataFrame) -> pd.Series:
    points = series[["longitude", "latitude"]].dropna()
    if points.empty:
        return pd.Series(index=series.index, dtype="Int32")
    found = locate_points(load_history(db), points, batch.acquired_at.date())
    return found["territory_id"].reindex(series.index)


def _compare_with_earlier(db: Connection, batch: Batch, own: dict[int, list[Series]]) -> Load:
    earlier: dict[int, Layers] = defaultdict(list)
    for tag_id, digests, devices in db.execute(read_sql("telemetry/overlapped"), [batch.id]):
        earlier[tag_id].append(list(map(Part, digests, devices)))
    known = unchanged = 0
    for tag_id, before, _ in overlay_deliveries(db, earlier):
        for samples in own[tag_id]:
            # At a change of meter an instant has two readings.
            first, end = (
                before.instants.searchsorted(samples.instants, s) for s in ("left", "right")
            )
            is_known = first < end
            numbers = samples.numbers[is_known]
            olds = before.numbers[[first[is_known], end[is_known] - 1]]
            known += len(numbers)
            unchanged += int(((olds == numbers).any(0) | np.isnan(numbers)).sum())
    total = sum(len(samples) for parts in own.values() for samples in parts)
    return Load(total - known, known - unchanged, unchanged)
