"""A panel of the lake's variables on one set of areas."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, datetime
from typing import Any

import pandas as pd

from mapslake.db.connection import Connection, fetch_value
from mapslake.errors import MapslakeError
from mapslake.reconcile.carry import Reconciler, coverage_column
from mapslake.reconcile.figures import Snapshot
from mapslake.reconcile.present import present_cells
from mapslake.registry.load import Registry
from mapslake.registry.variables import VariableSpec
from mapslake.research import codebook
from mapslake.research.panel import Column, Panel, carry_source, list_slots
from mapslake.research.places import choose_places
from mapslake.research.remarks import list_notes, list_warnings, write_years
from mapslake.research.request import PERIOD, POPULATION, ExtractRequest, require_among
from mapslake.research.result import Result, summarise
from mapslake.research.sources import Source, list_years, read_population, read_sources
from mapslake.research.variables import Variable, find_variables, name_columns
from mapslake.silver.read import list_editions
from mapslake.silver.weights import open_reconciler

_NESTED = ("comune", "provincia", "regione", "nazione")


def extract(db: Connection, registry: Registry, request: ExtractRequest) -> Result:
    """Return a row for every area and year. A reader's connection is enough."""
    now: datetime = fetch_value(db, "SELECT clock_timestamp()")
    as_of = min(request.as_of or now, now)
    variables = find_variables(db, registry, request.variables)
    per = _find_denominator(db, registry, request, variables)
    everything = [*variables, *filter(None, [per])]
    request = _complete(request, everything, variables, as_of)

    sources = list(_read(db, variables, request))
    if not sources:
        raise _report_no_years(db, variables, request)
    dimensions = [name for name in dict.fromkeys([*request.by, *request.where]) if name != PERIOD]
    slots = list_slots(sources, dimensions, PERIOD in request.by)
    years = tuple(slots["anno"].unique().tolist())
    reconciler = open_reconciler(db, request.as_of)
    below = list(_read(db, [per], replace(request, years=years))) if per else []
    populations: dict[str, Snapshot] = {}
    if request.per == POPULATION:
        labels = slots[PERIOD].unique() if PERIOD in slots else map(str, years)
        population, populations = read_population(reconciler, labels)
        below = [population]

    places = choose_places(reconciler, request.target, (s.figures for s in sources + below))
    panel = Panel(places, slots, len(variables))
    columns = _fill(panel, reconciler, sources + below, everything, request)
    table = dict(panel.list_keys().items())
    entries, statuses = [], []
    for variable, name in zip(variables, name_columns(variables, table), strict=True):
        column, spec = columns[str(variable)], variable.spec
        entry = codebook.describe_variable(name, spec)
        if request.per:
            column = column.divide_by(columns[str(per or f"{POPULATION}.{POPULATION}")])
            entry, spec = _describe_quotient(entry, per), VariableSpec()
        table |= present_cells(entry["column"], column.values, column.statuses, spec)
        if column.coverage_pct is not None:
            table[coverage_column(entry["column"])] = column.coverage_pct
        entries.append({"variable": str(variable), **entry})
        statuses.append(column.statuses)

    credits = _credit(db, registry, everything, sources + below, populations, request)
    book = {
        "summary": summarise(statuses, places),
        "notes": list_notes(request, sources + below, populations, places),
        "warnings": list_warnings(db, request, reconciler, everything, columns, slots, sources),
        "citation": codebook.cite(credits, places.areas.on_date, as_of),
        "request": _restate(request, variables, per, as_of),
        "variables": entries,
        **codebook.describe_places(places),
        "sources": credits,
    }
    return Result(pd.DataFrame(table, copy=False), book, places)


def _find_denominator(
    db: Connection, registry: Registry, request: ExtractRequest, variables: list[Variable]
) -> Variable | None:
    if not request.per:
        return None
    found = [] if request.per == POPULATION else find_variables(db, registry, [request.per])
    if len(found) > 1:
        raise MapslakeError(f"--per takes one variable, such as {found[0]}, or population.")
    for variable in (*variables, *found):
        if not variable.spec.is_number or variable.spec.aggregation_rule not in ("sum", "none"):
            raise MapslakeError(
                f"--per divides counts and amounts, and {variable} is not one: it is of the type "
                f"{variable.spec.type}, with the rule {variable.spec.aggregation_rule}."
            )
    return found[0] if found else None


def _complete(
    request: ExtractRequest, everything: list[Variable], shown: list[Variable], as_of: datetime
) -> ExtractRequest:
    """Check the request against the specs, and fill in its level and geography."""
    known = sorted({name for variable in shown for name in variable.dataset.dimensions})
    for name in request.by:
        require_among("dimension", name, [*known, PERIOD])
    for name in request.where:
        require_among("dimension", name, known)
    own = {variable.dataset.territory.level: variable for variable in everything}
    level = request.target.level or max(own, key=lambda n: _NESTED.index(n) if n in _NESTED else 9)
    for published, variable in own.items():
        above = _NESTED[_NESTED.index(published) :] if published in _NESTED else ("nazione",)
        if published not in ("comune", level) and level not in above:
            raise MapslakeError(
                f"{variable} is published by {published}, and cannot be given by {level}. "
                f"Use `--level {published}`."
            )
    day = (request.as_of.date() if as_of == request.as_of else None) or date.today()
    target = replace(request.target, level=level, geography=request.target.geography or day)
    return replace(request, target=target)


def _read(db: Connection, variables: list[Variable], request: ExtractRequest) -> Iterator[Source]:
    for spec in {variable.dataset.id: variable.dataset for variable in variables}.values():
        names = [variable.name for variable in variables if variable.dataset.id == spec.id]
        yield from read_sources(db, spec, names, request)


def _report_no_years(
    db: Connection, variables: list[Variable], request: ExtractRequest
) -> MapslakeError:
    asked = write_years(request.years) if request.years else "any year"
    when = f" as of {request.as_of.isoformat(timespec='seconds')}" if request.as_of else ""
    datasets = dict.fromkeys(variable.dataset.id for variable in variables)
    loaded = "; ".join(f"{d} now has {write_years(list_years(db, d))}" for d in datasets)
    return MapslakeError(f"The lake has no figures for {asked}{when}: {loaded}.")


def _fill(
    panel: Panel,
    reconciler: Reconciler,
    sources: list[Source],
    variables: Iterable[Variable],
    request: ExtractRequest,
) -> dict[str, Column]:
    """Return each variable's cells, by its full name."""
    allow_partial = request.target.allow_partial
    columns = dict.fromkeys(map(str, variables), panel.leave_empty(allow_partial))
    for source in sources:
        rows = carry_source(reconciler, source, panel.places, allow_partial)
        columns |= {f"{source.dataset}.{n}": c for n, c in panel.align(rows, source).items()}
    return columns


def _describe_quotient(entry: dict[str, Any], per: Variable | None) -> dict[str, Any]:
    name, unit = (per.name, per.spec.unit) if per else (POPULATION, "persons")
    label = (per.spec.label or name) if per else "head"
    return entry | {
        "column": f"{entry['column']}_per_{name}",
        "label": f"{entry['label'] or entry['column']} / {label}",
        "unit": f"{entry['unit'] or 1} / {unit or 1}",
        "type": "float",
        "divided_by": str(per or POPULATION),
    }


def _credit(
    db: Connection,
    registry: Registry,
    variables: list[Variable],
    sources: list[Source],
    populations: dict[str, Snapshot],
    request: ExtractRequest,
) -> list[dict[str, Any]]:
    specs = {variable.dataset.id: variable.dataset for variable in variables}
    editions = {id: [e for s in sources if s.dataset == id for e in s.editions] for id in specs}
    for source, year in sorted({(s.source, s.reference_date.year) for s in populations.values()}):
        if (dataset := source.partition(".")[0]) in registry.paths:
            specs[dataset] = specs.get(dataset) or registry.get_dataset(dataset)
            editions.setdefault(dataset, []).extend(
                list_editions(db, dataset, [year], request.as_of)
            )
    return [codebook.describe_source(db, spec, editions[id]) for id, spec in specs.items()]


def _restate(
    request: ExtractRequest, variables: list[Variable], per: Variable | None, as_of: datetime
) -> dict[str, Any]:
    """Return the arguments of `mapslake.extract` that give this table again, whatever is loaded."""
    target = request.target
    return {
        "variables": list(map(str, variables)),
        "years": write_years(request.years).replace(" ", "") if request.years else None,
        "geography": str(target.geography),
        "level": target.level,
        "splits": target.splits,
        "allow_partial": target.allow_partial,
        "per": str(per) if per else request.per,
        "by": list(request.by),
        "where": {name: list(values) for name, values in request.where.items()},
        "as_of": as_of.isoformat(),
    }
