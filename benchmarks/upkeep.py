"""The commands that look after a lake, on the real files."""

from collections.abc import Iterator

from benchmarks.harness import Bench, Row, time_command


def measure(bench: Bench) -> Iterator[Row]:
    for work, arguments in {
        "`verify mef_irpef`, nine years": ("verify", "mef_irpef"),
        "`export`, the whole lake": ("export", bench.folder / "export"),
        "`backup`, the whole lake": ("backup", bench.folder / "backup"),
    }.items():
        yield work, f"{time_command(bench.full, *arguments).seconds:.1f} s", ""
