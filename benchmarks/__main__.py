"""Runs the named benchmarks, or all but `faults`, and prints a Markdown table."""

import argparse
import importlib
from pathlib import Path

from benchmarks.harness import open_bench

NAMES = (
    "loading",
    "scale",
    "readers",
    "commands",
    "upkeep",
    "marts",
    "web",
    "api",
    "dags",
    "telemetry",
)

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join([*NAMES, "faults"]))
parser.add_argument("--mirror", type=Path, required=True, help="a folder of the real files")
parser.add_argument("--repeats", type=int, default=3, help="runs of which the median is taken")
arguments = parser.parse_args()
if not arguments.mirror.is_dir():
    parser.error(f"the benchmarks need the real files, and {arguments.mirror} is not a folder")

with open_bench(arguments.mirror.resolve(), arguments.repeats) as bench:
    print("| work | measured | target |\n|---|---|---|")
    for name in arguments.names or NAMES:
        for row in importlib.import_module(f"benchmarks.{name}").measure(bench):
            print(f"| {' | '.join(row)} |", flush=True)
