"""Commands that list, check and run the registry's datasets."""

import getpass
import json
import logging
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from mapslake.cli.output import print_table, show_log, show_progress
from mapslake.cli.serve import alert_afterwards
from mapslake.errors import MapslakeError, SpecError
from mapslake.settings import Settings

log = logging.getLogger("mapslake")


def list_datasets(
    text: Annotated[
        list[str] | None, typer.Argument(help="With --variables: words to find.")
    ] = None,
    variables: Annotated[bool, typer.Option("--variables", help="List variables.")] = False,
) -> None:
    """List the datasets of the registry, or search their variables."""
    from mapslake.registry.load import Registry

    if variables:
        _list_variables(" ".join(text or ()))
        return
    if text:
        raise typer.BadParameter("to search, give --variables before the text.")
    specs, errors = Registry(Settings.from_environment()).load_all()
    rows: list[tuple[str, ...]] = [
        (s.id, s.kind, "verified" if s.verified else "documented", s.frequency, s.licence, s.title)
        for s in specs
    ]
    rows += [(dataset, "", "broken", "", "", "See `mapslake lint`.") for dataset in errors]
    print_table(("dataset", "kind", "state", "frequency", "licence", "title"), sorted(rows))


def _list_variables(text: str) -> None:
    from mapslake.registry.load import Registry
    from mapslake.research.variables import search_variables

    found = search_variables(Registry(Settings.from_environment()), text)
    if not found:
        raise MapslakeError(f"No variable matches {text!r}. Names are Italian, labels English.")
    rows = [
        (v, v.spec.label, v.spec.unit, v.spec.aggregation_rule, v.dataset.territory.level)
        for v in found
    ]
    print_table(("variable", "label", "unit", "rule", "level"), rows)


def lint(
    schema: Annotated[bool, typer.Option("--schema", help="Print the JSON Schema.")] = False,
) -> None:
    """Check every spec and Soda contract. Exits 1 if one is wrong."""
    from mapslake.quality.contracts import read_own_contract
    from mapslake.registry.load import Registry, RunnableSpec
    from mapslake.registry.schema import build_schema

    if schema:
        print(json.dumps(build_schema(), indent=2))
        return
    settings = Settings.from_environment()
    if settings.registry and not settings.registry.is_dir():
        raise MapslakeError(f"The registry {settings.registry} is not a folder.")
    registry = Registry(settings)
    specs, errors = registry.load_all()
    for spec in specs:
        try:
            if isinstance(spec, RunnableSpec):
                read_own_contract(spec)
        except SpecError as error:
            errors[spec.id] = error
    problems = [str(error) for error in errors.values()] + [
        f"{path}: a spec belongs in a folder named after its source, as <source>/{path.name}."
        for folder in settings.registries
        for path in folder.glob("*.y*ml")
    ]
    if problems:
        raise MapslakeError("\n".join(dict.fromkeys(problems)))
    print(f"All {len(specs)} specs are valid.")


def run(
    datasets: Annotated[
        list[str] | None,
        typer.Argument(metavar="DATASET...", help="Dataset ids, `foundation` or `marts`."),
    ] = None,
    run_all: Annotated[bool, typer.Option("--all", help="Every dataset, then the marts.")] = False,
    year: Annotated[int | None, typer.Option(min=1861, max=2200, help="Only this year.")] = None,
    file: Annotated[
        list[Path] | None,
        typer.Option(exists=True, dir_okay=False, help="Load this file, not the publisher's."),
    ] = None,
    project: Annotated[
        str | None, typer.Option(metavar="NAME", help="For telemetry: whose delivery it is.")
    ] = None,
    replay: Annotated[
        bool, typer.Option("--replay", help="Process again from bronze, with no download.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Get, parse and check the files, and keep nothing.")
    ] = False,
) -> None:
    """Run datasets from download to gold, without Airflow. Exits 1 on any failure."""
    from mapslake.pipeline.plan import plan_run, run_plan
    from mapslake.pipeline.report import Request

    if bool(datasets) == run_all:
        raise typer.BadParameter("name some datasets, or give --all. See `mapslake list`.")
    if file and (replay or len(datasets or ()) != 1):
        raise typer.BadParameter("--file takes exactly one dataset, and no --replay.")
    settings = Settings.from_environment()
    request = Request(
        year=year,
        files=tuple(file or ()),
        replay=replay,
        is_forced=not run_all,
        is_dry=dry_run,
        project=project,
        uploader=getpass.getuser() if file else None,
    )
    with nullcontext() if dry_run else alert_afterwards(settings):
        plan = plan_run(settings, datasets, request)
        with show_progress(plan.size) as update:
            failed = run_plan(settings, plan, update, start_worker=show_log)
    if failed:
        raise MapslakeError(f"the run failed for {', '.join(failed)}.")
