"""How time and memory grow with the file, its shape, and with what the lake already holds."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from benchmarks.harness import Bench, Row, time_command
from benchmarks.inputs import VARIABLES, list_codes, write_figures, write_spec
from mapslake.db.connection import fetch_value
from mapslake.lake import open_lake

YEARS = range(2015, 2025)


def measure(bench: Bench) -> Iterator[Row]:
    codes, dataset = list_codes(bench.territories), write_spec(bench.territories, "wide")
    one = write_figures(bench.folder / "one.csv", {2024: codes})
    ten = write_figures(bench.folder / "ten.csv", dict.fromkeys(YEARS, codes))
    small_s = bench.median(
        lambda: time_command(bench.copy(bench.territories), "run", dataset, "--file", one).seconds
    )
    large_lake = bench.copy(bench.territories)
    large = time_command(large_lake, "run", dataset, "--file", ten)
    yield (
        f"Ten times that file ({len(codes) * len(YEARS) * len(VARIABLES):,} values)",
        f"{large.seconds:.1f} s, {large.seconds / small_s:.1f} times as long; "
        f"{large.peak_mb:,.0f} MB",
        "at most 11 times, within 1 GB",
    )

    yield from _measure_shapes(bench, codes)

    for number in range(3):
        time_command(large_lake, "run", write_spec(large_lake, f"filler_{number}"), "--file", ten)
    with open_lake(large_lake) as lake:
        count = fetch_value(lake.db, "SELECT count(*) FROM silver.cells")
    few = write_figures(bench.folder / "few.csv", {2024: codes}, VARIABLES[:3])
    names = [write_spec(large_lake, f"few_{n}", VARIABLES[:3]) for n in range(2 * bench.repeats)]
    empty_lake = bench.copy(bench.territories)
    into_large, into_empty = (
        bench.median(
            lambda lake=lake: time_command(lake, "run", names.pop(), "--file", few).seconds
        )
        for lake in (large_lake, empty_lake)
    )
    yield (
        f"A small dataset into a lake of {count:,} values, beside an empty lake",
        f"{into_large:.2f} s against {into_empty:.2f} s: "
        f"{into_large / into_empty:.2f} times as long",
        "within 1.3 times",
    )


def _measure_shapes(bench: Bench, codes: list[str]) -> Iterator[Row]:
    days = pd.date_range("2020-01-01", periods=1500).strftime("%Y-%m-%d")
    regions = [f"{number:02}" for number in range(1, 21)]
    shapes = {
        "A long file, comuni by 120 classes": (
            "territory: {istat: codice}\nperiod: 2024\ndimensions: {classe: {total: null}}",
            {"codice": codes, "classe": range(120)},
            VARIABLES[:1],
        ),
        "A daily series, regions by 1,500 days": (
            "territory: {level: regione, istat: codice}\nperiod: giorno",
            {"giorno": days, "codice": regions},
            VARIABLES[:20],
        ),
    }
    for work, (keys, axes, variables) in shapes.items():
        lake, random = bench.copy(bench.territories), np.random.default_rng(1)
        dataset, path = write_spec(lake, "shaped", variables, keys), lake.data / "shaped.csv"
        index = pd.MultiIndex.from_product(axes.values(), names=axes)
        table = pd.DataFrame(
            random.integers(0, 999, (len(index), len(variables))), index, variables
        )
        seconds = []
        for edition in (table, table + (random.random(table.shape) < 0.01)):
            edition.to_csv(path, sep=";")
            seconds.append(time_command(lake, "run", dataset, "--file", path).seconds)
        yield f"{work}: {table.size:,} values", "{:.1f} s; revised, {:.1f} s".format(*seconds), ""
