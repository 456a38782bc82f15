"""Made-up samples from CSV to gold: ten million of a few tags, and a few of many."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from benchmarks.harness import Bench, Row, time_command
from mapslake.db.connection import fetch_value
from mapslake.lake import open_lake

TAGS, INSTANTS = 100, 100_000
SPEC = """
kind: telemetry
title: Sample flows, every 15 minutes in local time
time: time
long: {tag: tag, value: value}
rules: {interval: 15min, min: 0, max: 90, max_change_per_hour: 200, stale_after: 8}
tags: {"flow_*": {unit: L/s}}
"""
METERS = 20_000
METERS_SPEC = """
kind: telemetry
title: Sample meters
time: time
long: {tag: tag, value: value}
rules: {cumulative: true}
tags: {"meter_*": , zone: {total_of: "meter_*"}}
"""


def measure(bench: Bench) -> Iterator[Row]:
    settings, path = bench.copy(bench.empty), bench.folder / "flows.csv"
    (bench.folder / "registry/bench").mkdir(parents=True, exist_ok=True)
    (bench.folder / "registry/bench/flows.yaml").write_text(SPEC)
    write_samples(path)
    run = time_command(settings, "run", "bench_flows", "--file", path)
    with open_lake(settings) as lake:
        count = fetch_value(lake.db, "SELECT count(*) FROM gold.bench_flows")
        assert count == TAGS * INSTANTS, f"gold has {count:,} samples"
        size = fetch_value(lake.db, "SELECT pg_total_relation_size('silver.sample_chunks')")
    work = f"{count:,} samples from a long CSV to gold"
    measured = (
        f"{run.seconds:.0f} s, {run.peak_mb:.0f} MB; {size / count:.0f} bytes a sample on disk"
    )
    yield work, measured, "60 s, 1 GB"

    (bench.folder / "registry/bench/meters.yaml").write_text(METERS_SPEC)
    write_readings(path)
    run = time_command(settings, "run", "bench_meters", "--file", path)
    yield f"{METERS:,} meters of four readings, against their zone", f"{run.seconds:.0f} s", ""


def write_readings(path: Path) -> None:
    readings = np.random.default_rng(1).integers(1, 99, (METERS, 4)).cumsum(axis=1)
    table = pd.DataFrame(readings, columns=[f"2024-0{month}-15" for month in range(1, 5)])
    table = table.rename("meter_{}".format)
    table.loc["zone"] = table.sum()
    table.stack().rename("value").to_csv(path, index_label=["tag", "time"])


def write_samples(path: Path) -> None:
    """A row per sample, which is the larger of the two layouts."""
    instants = pd.date_range("2021-01-01", periods=INSTANTS, freq="15min", tz="Europe/Rome")
    times, random = pa.array(instants.strftime("%d/%m/%Y %H:%M")), np.random.default_rng(1)
    tags = pa.array([f"flow_{number}" for number in range(TAGS)])
    with path.open("wb") as file:
        file.write(b"time,tag,value\n")
        for rows in np.array_split(np.arange(TAGS * INSTANTS, dtype=np.int32), 100):
            values = random.normal(50, 10, len(rows)).round(2)
            table = pa.table(
                [times.take(rows // TAGS), tags.take(rows % TAGS), values], list("abc")
            )
            options = pyarrow.csv.WriteOptions(include_header=False, quoting_style="none")
            pyarrow.csv.write_csv(table, file, options)
