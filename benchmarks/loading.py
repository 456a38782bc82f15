"""1.26 million values into the lake and out again, beside dlt and a bare COPY."""

import statistics
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import partial
from pathlib import Path

from benchmarks.harness import (
    PEERS,
    Bench,
    Row,
    build_environment,
    time_call,
    time_command,
    time_process,
)
from benchmarks.inputs import VARIABLES, list_codes, write_figures, write_spec
from mapslake.db.binaries import install_postgres
from mapslake.db.connection import fetch_value
from mapslake.lake import open_lake
from mapslake.pipeline.report import Request
from mapslake.pipeline.stages import run_stage
from mapslake.registry.load import Registry
from mapslake.settings import Settings

DLT = {"gzip": "dlt", "plain": "dlt with its loader files uncompressed"}


def measure(bench: Bench) -> Iterator[Row]:
    codes = {2024: list_codes(bench.territories)}
    dataset = write_spec(bench.territories, "wide")
    first = write_figures(bench.folder / "first.csv", codes)
    revised = write_figures(bench.folder / "revised.csv", codes, revised_share=0.01)
    count = len(codes[2024]) * len(VARIABLES)

    seconds = defaultdict(list)
    for _ in range(bench.repeats):
        lake = bench.copy(bench.territories)
        for path in (first, revised):
            seconds[path, "own"].append(time_command(lake, "run", dataset, "--file", path).seconds)
        for peer in DLT:
            for path in (first, revised):
                command = [bench.peer_python, PEERS / "load_with_dlt.py", path, lake.data, peer]
                seconds[path, peer].append(time_process(command, build_environment(lake)).seconds)
        _require_same_history(lake)
        # Or PostgreSQL would vacuum dlt's tables during the next run.
        _time_psql(lake, "DROP SCHEMA gzip, gzip_staging, plain, plain_staging CASCADE")
    for path, work, target in (
        (first, f"First load of {count:,} values, all of `mapslake run`", "3 times"),
        (revised, "The same file with 1% of values revised", "5 times"),
    ):
        for peer, name in DLT.items():
            own, dlt = (statistics.median(seconds[path, side]) for side in ("own", peer))
            measured = f"{own:.2f} s against {dlt:.2f} s: {dlt / own:.1f} times as fast"
            yield f"{work}, beside {name}", measured, target

    stages = [
        _time_silver(bench.copy(bench.territories), dataset, first) for _ in range(bench.repeats)
    ]
    own, bare, size = map(statistics.median, zip(*stages, strict=True))
    work = "The silver stage alone, in a running process, beside a bare `COPY` of its rows"
    yield (
        work,
        f"{own:.2f} s against {bare:.2f} s: {own / bare:.1f} times as long",
        "within 2 times",
    )
    yield "Disk per value in silver, with its index", f"{size / count:.0f} bytes", "under 90"
    yield _measure_extract(bench)


def _require_same_history(settings: Settings) -> None:
    with open_lake(settings) as lake:
        own = lake.db.execute("SELECT count(*), count(closed_by) FROM silver.cells").fetchone()
        for peer in DLT:
            query = f"SELECT count(*), count(_dlt_valid_to) FROM {peer}.figures"
            assert own == lake.db.execute(query).fetchone(), "the two sides did different work"


def _time_silver(settings: Settings, dataset: str, path: Path) -> tuple[float, float, int]:
    spec, request = Registry(settings).get_dataset(dataset), Request(files=(path,))
    with open_lake(settings) as lake:
        for stage in ("download", "parse", "check"):
            run_stage(lake, spec, stage, request).raise_failures()
        own = time_call(lambda: run_stage(lake, spec, "upsert_silver", request).raise_failures())
        size = fetch_value(lake.db, "SELECT pg_total_relation_size('silver.blocks')")
        lake.db.execute("CREATE TABLE public.bare (LIKE silver.cells)")
    rows = settings.data / "rows.csv"
    _time_psql(settings, rf"\copy (TABLE silver.cells) TO '{rows}' CSV")
    return own, _time_psql(settings, rf"\copy public.bare FROM '{rows}' CSV"), size


def _time_psql(settings: Settings, statement: str) -> float:
    command = [install_postgres() / "bin/psql", "-Xqc", statement, str(settings.database_url)]
    return time_call(lambda: subprocess.run(command, check=True))


def _measure_extract(bench: Bench) -> Row:
    """The figures are on the comuni of 2011, so that there is something to reconcile."""
    lake, variables = bench.copy(bench.territories), VARIABLES[:125]
    dataset = write_spec(lake, "old", variables)
    codes = {2011: list_codes(lake, date(2011, 12, 31))}
    time_command(
        lake, "run", dataset, "--file", write_figures(lake.data / "old.csv", codes, variables)
    )
    names, output = [f"{dataset}.{name}" for name in variables], lake.data / "out.csv"
    own = bench.median(lambda: time_command(lake, "extract", *names, "-o", output).seconds)
    _time_psql(lake, "CREATE TABLE public.bare AS TABLE silver.cells")
    bare, cells, view = (
        bench.median(partial(_time_psql, lake, rf"\copy (TABLE {name}) TO '{output}' CSV"))
        for name in ("public.bare", "silver.cells", "silver.territory_attributes")
    )
    return (
        f"`extract` of {len(codes[2011]) * len(variables):,} values, reconciled, beside `COPY` out",
        f"{own:.2f} s against {bare:.2f} s for a bare table: {own / bare:.1f} times as long "
        f"(`silver.cells` takes {cells:.2f} s, `silver.territory_attributes` {view:.2f} s)",
        "within 2 times",
    )
