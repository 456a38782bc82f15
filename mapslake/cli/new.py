"""The command that drafts a spec."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from mapslake.errors import MapslakeError
from mapslake.settings import Settings


def new(
    origin: Annotated[
        str,
        typer.Argument(
            metavar="FILE_OR_URL", help="A file, its address, or that of an SDMX dataflow."
        ),
    ],
    dataset: Annotated[
        str, typer.Option("--id", metavar="SOURCE_DATASET", help="Such as ispra_rifiuti.")
    ],
    table: Annotated[
        str | None, typer.Option(help="The sheet, zip member, table number or JSON path to read.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace the dataset's spec without asking.")
    ] = False,
) -> None:
    """Draft a dataset's spec from one of its files, and show what it would load."""
    from mapslake.draft.origin import is_address
    from mapslake.draft.preview import describe_draft, list_obstacles
    from mapslake.draft.sdmx import find_dataflow
    from mapslake.draft.spec import draft_spec
    from mapslake.draft.target import find_target
    from mapslake.lake import open_lake
    from mapslake.pipeline.run import ensure_territories
    from mapslake.registry.load import Registry
    from mapslake.territories.history import load_history

    settings = Settings.from_environment()
    target = find_target(settings, dataset)
    if not (is_address(origin) or Path(origin).is_file() or find_dataflow(origin)):
        raise MapslakeError(f"{origin} is neither a file nor an http(s) address. Check its name.")
    if (existing := Registry(settings).paths.get(dataset)) and not force:
        taken = f"{dataset} already has the spec {existing}."
        if not (sys.stdin.isatty() and typer.confirm(f"{taken} Replace it?", err=True)):
            raise MapslakeError(f"{taken} Choose another --id, or give --force to replace it.")
    with open_lake(settings) as lake:
        ensure_territories(lake)
        draft = draft_spec(lake, origin, target, table)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(draft.text, encoding="utf-8")
        print(f"Wrote {target}\n", *describe_draft(load_history(lake.db), draft), sep="\n")
    if obstacles := list_obstacles(draft):
        print("\nTo settle in the draft before it loads:", *obstacles, sep="\n  ")
    print(f"\nRead its comments, then: mapslake run {dataset} --dry-run")
