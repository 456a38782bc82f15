"""The commands that look after a lake, on a small one and on all the real files."""

import socket
import sys
from collections.abc import Iterator

from benchmarks.harness import Bench, Row, build_environment, time_command, time_process
from benchmarks.inputs import list_codes, write_figures, write_spec
from mapslake.airflow.server import AirflowServer
from mapslake.settings import Settings


def measure(bench: Bench) -> Iterator[Row]:
    small = bench.copy(bench.territories)
    time_command(small, "run", "mef_irpef", "--year", 2023)
    on_small, on_full = _time_commands(bench, small), _time_commands(bench, bench.copy(bench.full))
    for work, seconds in on_small.items():
        yield work, f"{seconds:.1f} s with one tax year, {on_full[work]:.1f} s with every file", ""
    yield "`init`", f"{time_command(small, 'init', bench.folder / 'project').seconds:.1f} s", ""
    yield _measure_up(small)
    yield _measure_hanging(bench)


def _time_commands(bench: Bench, lake: Settings) -> dict[str, float]:
    backup = lake.data / "backup"
    steps = {
        "`status`": (lake, "status"),
        "`verify mef_irpef`": (lake, "verify", "mef_irpef"),
        "`verify`": (lake, "verify"),
        "`export`": (lake, "export", lake.data / "export"),
        "`backup`": (lake, "backup", backup),
        "`restore`": (bench.copy(bench.empty), "restore", backup),
        "`approve mef_irpef`": (lake, "approve", "mef_irpef", "--yes"),
        "`rebuild`": (lake, "rebuild", "--yes"),
        "`retract mef_irpef`": (lake, "retract", "mef_irpef", "--year", 2023, "--yes"),
    }
    return {work: time_command(*step).seconds for work, step in steps.items()}


def _measure_up(lake: Settings) -> Row:
    airflow = AirflowServer(lake)
    try:
        first = time_command(lake, "up").seconds
        airflow.stop()
        again, running = (time_command(lake, "up").seconds for _ in range(2))
    finally:
        airflow.stop()
    return "`up`", f"{first:.0f} s at first, then {again:.0f} s; {running:.1f} s while it runs", ""


def _measure_hanging(bench: Bench) -> Row:
    dataset = write_spec(bench.territories, "hanging", ["valore"])
    with (bench.folder / "registry/bench/hanging.yaml").open("a") as spec:
        spec.write("licence: CC0-1.0\npublish: auto\n")
    codes = {2024: list_codes(bench.territories)}
    path = write_figures(bench.folder / "hanging.csv", codes, ["valore"])
    command = [sys.executable, "-m", "mapslake", "run", dataset, "--file", path]

    def run(catalogues: dict[str, str]) -> float:
        environment = build_environment(bench.copy(bench.territories)) | catalogues
        return time_process(command, environment).seconds

    with socket.create_server(("127.0.0.1", 0)) as server:  # It connects, and never answers.
        names = ("OPENLINEAGE_URL", "MAPSLAKE_OPENMETADATA_URL", "MAPSLAKE_CKAN_URL")
        hanging = dict.fromkeys(names, f"http://127.0.0.1:{server.getsockname()[1]}")
        delay = bench.median(lambda: run(hanging | {"MAPSLAKE_CKAN_TOKEN": "sample"}) - run({}))
    return "A run's delay while all three catalogues hang", f"{delay:.1f} s", "5 s"
