"""The researcher's commands."""

import logging
import sys
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mapslake.cli.output import print_table
from mapslake.cli.telemetry import write_samples
from mapslake.errors import MapslakeError
from mapslake.settings import Settings

if TYPE_CHECKING:
    import pandas as pd

    from mapslake.db.connection import Connection
    from mapslake.research.result import Result

log = logging.getLogger("mapslake")


def _option(metavar: str, help: str, *names: str) -> typer.models.OptionInfo:
    return typer.Option(*names, metavar=metavar, help=help, show_default=False)


Geography = Annotated[
    str | None,
    _option("DATE", "Whose territories: a date, or a year's 31 December. Default: today."),
]
Level = Annotated[
    str | None, _option("NAME", "comune, provincia, regione, nazione, sll2011, sll2021 or slo.")
]
Splits = Annotated[
    str, _option("HOW", "before_split marks figures older than a split; join joins the areas.")
]
AllowPartial = Annotated[
    bool, typer.Option("--allow-partial", help="Where parts are missing, give the rest, marked.")
]
Output = Annotated[
    Path | None,
    _option("FILE", "A .csv, .xlsx, .parquet, .gpkg or .dta, with a codebook.", "--output", "-o"),
]


def extract(
    variables: Annotated[
        list[str], typer.Argument(metavar="VARIABLE...", help="Such as mef_irpef.contribuenti.")
    ],
    years: Annotated[str | None, _option("LIST", "Such as 2011,2019-2023. Default: all.")] = None,
    geography: Geography = None,
    level: Level = None,
    splits: Splits = "before_split",
    allow_partial: AllowPartial = False,
    per: Annotated[str | None, _option("VARIABLE", "Divide by it, or by `population`.")] = None,
    by: Annotated[
        list[str] | None, _option("DIMENSION", "A row for each of its values, or each `periodo`.")
    ] = None,
    where: Annotated[
        list[str] | None, _option("DIMENSION=VALUE", "Only this value. May be repeated.")
    ] = None,
    as_of: Annotated[str | None, _option("TIME", "The figures as the lake knew them then.")] = None,
    project: Annotated[str | None, _option("NAME", "Telemetry: whose, if several.")] = None,
    start: Annotated[str | None, _option("TIME", "Telemetry: from this time.", "--from")] = None,
    end: Annotated[str | None, _option("TIME", "Telemetry: up to, not including.", "--to")] = None,
    step: Annotated[
        str | None, _option("LENGTH", "Telemetry: 15min, 6h, day, week, month or year.")
    ] = None,
    output: Output = None,
) -> None:
    """Give variables for every territory and year, on one set of territories. CSV by default."""
    from mapslake.lake import open_reader
    from mapslake.registry.load import Registry
    from mapslake.research import request as asked
    from mapslake.research.extract import extract
    from mapslake.research.variables import find_telemetry
    from mapslake.research.writers import check_output

    pairs = asked.read_pairs("--where", where or ())
    request = asked.ExtractRequest(
        variables=tuple(variables),
        years=asked.read_years(years),
        target=asked.Target(asked.read_geography(geography), level, splits, allow_partial),
        per=per,
        by=tuple(name.strip() for names in by or () for name in names.split(",")),
        where={name: tuple(v for n, v in pairs if n == name) for name, _ in pairs},
        as_of=asked.read_time(as_of),
    )
    if output:
        check_output(output)
    settings = Settings.from_environment()
    registry = Registry(settings)
    if spec := find_telemetry(registry, variables):
        if any([years, geography, level, allow_partial, per, by, where, as_of]):
            raise MapslakeError(
                f"{spec.id} is telemetry: it takes --project, --from, --to, --step."
            )
        write_samples(
            settings, spec, variables, output, project=project, start=start, end=end, step=step
        )
        return
    if project or start or end or step:
        raise MapslakeError("--project, --from, --to and --step are for telemetry. Use --years.")
    with open_reader(settings) as db:
        _deliver(db, extract(db, registry, request), output)


def harmonize(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A CSV or workbook.")],
    rule: Annotated[
        list[str] | None,
        _option(
            "COLUMN=RULE",
            "sum, mean, mean_area, last, none, ratio:a/b, key or drop. "
            "The column * stands for every other numeric one.",
        ),
    ] = None,
    geography: Geography = None,
    level: Level = None,
    splits: Splits = "before_split",
    allow_partial: AllowPartial = False,
    code_column: Annotated[str | None, _option("COLUMN", "The comune's code or name.")] = None,
    year_column: Annotated[str | None, _option("COLUMN", "The year or period.")] = None,
    source_geography: Annotated[
        str | None, _option("DATE", "Whose comuni the file names. Default: worked out.")
    ] = None,
    decimal: Annotated[str | None, _option("MARK", "The decimal mark, if in doubt.")] = None,
    sheet: Annotated[str | None, _option("NAME", "The sheet. Default: the largest.")] = None,
    output: Output = None,
) -> None:
    """Carry your own file to the territories of another date. CSV by default."""
    from mapslake.lake import open_lake
    from mapslake.pipeline.prerequisites import prepare_reconciliation
    from mapslake.research import harmonize as own
    from mapslake.research.request import Target, read_geography, read_pairs
    from mapslake.research.writers import check_output

    rules = dict(read_pairs("--rule", rule or ()))
    target = Target(read_geography(geography), level, splits, allow_partial)
    request = own.HarmonizeRequest(
        rules, target, code_column, year_column, read_geography(source_geography), decimal
    )
    if output:
        check_output(output)
        if output.exists() and output.samefile(file):
            raise MapslakeError(f"{output} is the file to read. Write to another one.")
    table = own.read_file(file, sheet)
    with open_lake() as lake:
        prepare_reconciliation(lake, rules.values())
        _deliver(lake.db, own.harmonize(lake.db, table, request), output)


def lookup(
    words: Annotated[
        list[str],
        typer.Argument(metavar="CODE_OR_NAME", help="Present or former; ISTAT or cadastral."),
    ],
) -> None:
    """Show a comune's history since 1991, and what it is today."""
    from mapslake.lake import open_lake
    from mapslake.pipeline.prerequisites import prepare_reconciliation
    from mapslake.research.lookup import Comune, look_up
    from mapslake.territories.history import load_history

    def write(comune: Comune) -> str:
        return (
            f"{comune.denominazione} ({comune.codice_istat}), {comune.provincia}, {comune.regione}"
        )

    with open_lake() as lake:
        prepare_reconciliation(lake, rules=())
        histories = look_up(load_history(lake.db), " ".join(words))
    for position, found in enumerate(histories):
        print("\n" * bool(position) + write(found.last_known))
        print(f"  cadastral   {', '.join(found.cadastral_codes) or 'not known'}")
        for event in found.events:
            print(f"  {event.on_date}  {event.description}")
        has_ended = found.valid_to and found.valid_to <= date.today()
        print(f"  today       {f'part of {write(found.today)}' if has_ended else 'in force'}")


def diff(
    dataset: str,
    year: Annotated[
        int | None, typer.Option(min=1861, max=2200, help="This year's last one.")
    ] = None,
    limit: Annotated[int, typer.Option(min=0, max=10**7, help="How many revisions.")] = 20,
) -> None:
    """Show what a dataset's last edition changed, and its largest revisions."""
    from mapslake.lake import open_reader
    from mapslake.registry.load import Registry
    from mapslake.research.diff import diff_dataset

    settings = Settings.from_environment()
    spec = Registry(settings).get_dataset(dataset)
    with open_reader(settings) as db:
        found = diff_dataset(db, spec.id, year, limit)
    totals = ", ".join(f"{found.counts[k].sum():,} {k}" for k in ("added", "removed", "revised"))
    when = found.loaded_at.isoformat(timespec="seconds")
    print(f"{spec.id}, loaded {when} from {', '.join(found.file_names)}. Values: {totals}.")
    for table in (found.counts, found.revisions.round({"change": 10, "change_pct": 2})):
        if len(table):
            print()
            _print_frame(table.dropna(axis="columns", how="all"))


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False)],
    table: Annotated[
        list[str] | None, _option("NAME", "Only this gold table. May be repeated.")
    ] = None,
) -> None:
    """Write gold as Parquet and GeoParquet, with a crosswalk of codes and a datapackage.json."""
    from mapslake.lake import open_reader
    from mapslake.registry.load import Registry
    from mapslake.research.export import export_gold

    settings = Settings.from_environment()
    with open_reader(settings) as db:
        resources = export_gold(db, Registry(settings), folder, table or ())["resources"]
    size_mb = sum(resource["bytes"] for resource in resources) / 1e6
    log.info(
        "Wrote %d tables (%.1f MB) and datapackage.json to %s.", len(resources), size_mb, folder
    )


def address() -> None:
    """Print the read-only connection string, password included, for DuckDB, QGIS or psql."""
    from mapslake.db.roles import find_reader_url
    from mapslake.lake import open_lake

    with open_lake() as lake:
        url = find_reader_url(lake.db)
    if url is None:
        raise MapslakeError(
            "This lake has no reader, since its database user may not create roles. "
            "Ask the database's administrator for a role with SELECT on the schema gold."
        )
    print(url)


def _deliver(db: "Connection", result: "Result", output: Path | None) -> None:
    from mapslake.research.writers import write_csv, write_result

    try:
        if output:
            codebook = write_result(db, result, output)
            log.info(
                "Wrote %s rows to %s, and %s.", f"{len(result.table):,}", output, codebook.name
            )
        else:
            write_csv(result.table, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    finally:  # Also for a reader, such as `head`, that stops early.
        for note in result.notes:
            log.info("%s", note)
        for warning in result.warnings:
            log.warning("%s", warning)
        log.info("%s", result.summary)


def _print_frame(table: "pd.DataFrame") -> None:
    print_table(list(table), table.astype(object).where(table.notna(), None).to_numpy().tolist())
