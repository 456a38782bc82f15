"""Ten million made-up samples from CSV to gold, and a year of one tag back out."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from mapslake.db.connection import fetch_value
from mapslake.db.embedded import EmbeddedServer
from mapslake.lake import open_lake
from mapslake.registry.load import Registry
from mapslake.settings import Settings
from mapslake.telemetry.read import read_series

TAGS, INSTANTS = 100, 100_000
SPEC = """
kind: telemetry
title: Sample flows, every 15 minutes in local time
time: time
long: {tag: tag, value: value}
rules: {interval: 15min, min: 0, max: 90, max_change_per_hour: 200, stale_after: 8}
tags: {"flow_*": {unit: L/s}}
"""


def measure() -> list[tuple[str, str, str]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)  # As root, PostgreSQL runs as another user.
        settings = Settings(data=folder / "lake", registry=folder / "registry")
        (folder / "registry/bench").mkdir(parents=True)
        (folder / "registry/bench/flows.yaml").write_text(SPEC)
        write_samples(folder / "flows.csv")
        try:
            with open_lake(settings) as lake:
                wall_s, cpu_s, peak_mb = time_run(settings, folder / "flows.csv")
                count = fetch_value(lake.db, "SELECT count(*) FROM gold.bench_flows")
                assert count == TAGS * INSTANTS, f"gold has {count:,} samples"
                size = fetch_value(lake.db, "SELECT pg_total_relation_size('silver.sample_chunks')")
                spec, reads_ms = Registry(settings).get_telemetry("bench_flows"), []
                start, end = (datetime(year, 1, 1, tzinfo=UTC) for year in (2022, 2023))
                for tag in range(20):
                    began = time.perf_counter()
                    year = read_series(lake.db, spec, "bench", f"flow_{tag}", start=start, end=end)
                    reads_ms.append(1000 * (time.perf_counter() - began))
                    assert len(year) == 365 * 96
        finally:
            EmbeddedServer(settings).stop()
    load = f"{count:,} samples from a long CSV to gold"
    return [
        (load, f"{wall_s:.1f} s ({cpu_s:.1f} s of CPU, besides PostgreSQL's)", "60 s"),
        (f"{load}: peak memory", f"{peak_mb:.0f} MB", "1,000 MB"),
        (f"{load}: silver and gold on disk", f"{size / count:.0f} bytes a sample", ""),
        ("A year of one tag (35,040 samples)", f"{statistics.median(reads_ms):.0f} ms", "100 ms"),
    ]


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


def time_run(settings: Settings, path: Path) -> tuple[float, float, float]:
    """Return the command's seconds on the clock, its seconds of CPU and its peak megabytes."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("MAPSLAKE", "OPENLIN"))}
    environment |= {
        "MAPSLAKE_DATA": str(settings.data),
        "MAPSLAKE_REGISTRY": str(settings.registry),
    }
    command = [sys.executable, "-m", "mapslake", "run", "bench_flows", "--file", str(path)]
    began = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, env=environment).pid, 0)
    assert status == 0, "the run failed"
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return time.perf_counter() - began, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6
