"""Everyday commands on the real files."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from benchmarks.harness import Bench, Row, time_command
from benchmarks.inputs import VARIABLES, list_codes, write_figures, write_spec
from mapslake.settings import Settings


def measure(bench: Bench) -> Iterator[Row]:
    def row(work: str, target: str, lake: Settings, *arguments: object) -> Row:
        seconds = bench.median(lambda: time_command(lake, *arguments).seconds)
        return work, f"{seconds:.2f} s", target

    yield row("`mapslake --help`", "0.3 s", bench.territories, "--help")
    yield "`run foundation`, into an empty lake", f"{bench.foundation_s:.1f} s", "30 s"
    one_year = ("run", "mef_irpef", "--year", 2023)
    seconds = bench.median(lambda: time_command(bench.copy(bench.territories), *one_year).seconds)
    yield "`run mef_irpef --year 2023`", f"{seconds:.2f} s", "5 s"

    lake, variables = bench.copy(bench.territories), VARIABLES[:10]
    dataset = write_spec(lake, "panel", variables)
    codes = {year: list_codes(lake, date(year, 12, 31)) for year in range(2014, 2024)}
    panel = write_figures(lake.data / "panel.csv", codes, variables)
    time_command(lake, "run", dataset, "--file", panel)
    names = [f"{dataset}.{name}" for name in variables]
    yield row("`extract`, 10 variables by 10 years", "2 s", lake, "extract", *names)
    own = write_figures(lake.data / "own.csv", {2014: codes[2014]}, ["valore"])
    yield row("`harmonize`, 8,000 rows", "2 s", lake, "harmonize", own, "--rule", "valore=sum")
    yield row(
        "`harmonize`, 80,000 rows by 10 variables", "", lake, "harmonize", panel, "--rule", "*=sum"
    )

    full = bench.full
    yield "`run --all`: every real file, and the marts", f"{bench.all_s:.0f} s", ""
    yield row("`run --all` with nothing new", "10 s", full, "run", "--all")
    many_rows = "SELECT n, n * 2.5, md5(n::text) FROM generate_series(1, 1000000) AS n"
    for work, *arguments in (
        ("`list`", "list"),
        ("`list --variables`", "list", "--variables", "reddito"),
        ("`lint`", "lint"),
        ("`sql`, one row", "sql", "SELECT sum(contribuenti) FROM gold.mef_irpef"),
        ("`sql`, a million rows", "sql", many_rows),
        ("`lookup`", "lookup", "Olbia"),
        ("`lineage`", "lineage", "mef_irpef.contribuenti"),
    ):
        yield row(work, "", full, *arguments)
    drafts = replace(full, registry=bench.folder / "drafts")
    for size, file in (("8,000 rows", own), ("80,000 rows by 10 variables", panel)):
        yield row(f"`new`, {size}", "", drafts, "new", file, "--id", "bench_drafted", "--force")
