"""How commands talk: results on standard output, everything else on standard error."""

import csv
import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager


class _StandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = {logging.ERROR: "Error: ", logging.WARNING: "Warning: "}.get(record.levelno, "")
        # Looked up each time, because a progress bar swaps the stream to print above itself.
        sys.stderr.write(f"{prefix}{self.format(record)}\n")


def show_log(debug: bool = False) -> None:
    log = logging.getLogger("mapslake")
    log.handlers, log.propagate = [_StandardError()], False
    log.setLevel(logging.DEBUG if debug else logging.INFO)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns on a terminal; CSV in a pipe."""
    if not sys.stdout.isatty():
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(header)
        writer.writerows(rows)
        return
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in header:
        table.add_column(Text(name), overflow="fold")  # A cut figure would be a wrong one.
    for row in rows:
        table.add_row(*(Text("" if cell is None else str(cell)) for cell in row))
    Console().print(table)


@contextmanager
def show_progress(total: int | None) -> Iterator[Callable[[str, int], None]]:
    """Yield a function that takes what is being done and how many steps are finished."""
    if not sys.stderr.isatty():
        yield lambda description, done: None
        return
    from rich.console import Console
    from rich.progress import Progress, TimeElapsedColumn

    columns = *Progress.get_default_columns()[:2], TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Starting", total=total)
        yield lambda description, done: progress.update(
            task, description=description, completed=done
        )
