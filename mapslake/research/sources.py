"""Reads the figures that a request needs: the right periods, dimensions and population."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date

import pandas as pd

from mapslake.db.connection import Connection
from mapslake.errors import MapslakeError
from mapslake.periods import Period
from mapslake.reconcile.carry import Reconciler
from mapslake.reconcile.figures import Figures, Snapshot
from mapslake.registry.spec import DatasetSpec
from mapslake.registry.variables import VariableSpec
from mapslake.research.request import PERIOD, POPULATION, ExtractRequest, require_among
from mapslake.silver.read import Edition, list_editions, read_figures
from mapslake.statuses import Status, status_column

LOAD_WEIGHTS = "`mapslake run istat_censimento_2011 istat_censimento_2021 istat_popolazione`"


@dataclass(frozen=True, eq=False)
class Source:
    """Some variables of one dataset, on the territories that its publisher used."""

    dataset: str
    variables: Mapping[str, VariableSpec]
    figures: Figures
    editions: list[Edition] = field(default_factory=list)
    adds_up: bool = False
    """A year's figure is the sum of its periods."""


def read_sources(
    db: Connection, spec: DatasetSpec, names: list[str], request: ExtractRequest
) -> list[Source]:
    """Return nothing if the dataset has none of the years asked for."""
    editions = list_editions(db, spec.id, request.years, request.as_of)
    if not editions:
        if not list_years(db, spec.id):
            raise MapslakeError(f"{spec.id} is not loaded. Load it with `mapslake run {spec.id}`.")
        return []
    where = _choose_dimensions(db, spec, request)
    by_year = defaultdict(list)
    for edition in editions:
        by_year[edition.period.year].append(edition)

    def read(names: list[str], editions: list[Edition], adds_up: bool = False) -> list[Source]:
        if not names:
            return []
        figures = read_figures(db, spec, editions, names, where)
        return [Source(spec.id, {n: spec.variables[n] for n in names}, figures, editions, adds_up)]

    if PERIOD in request.by:
        return read(names, editions)
    flows = [name for name in names if spec.periods_add_up and _can_add(spec.variables[name])]
    latest = [max(year, key=lambda e: (e.period.end, count_days([e]))) for year in by_year.values()]
    parts = [edition for year in by_year.values() for edition in _choose_parts(year)]
    return read([n for n in names if n not in flows], latest) + read(flows, parts, adds_up=True)


def list_years(db: Connection, dataset: str) -> list[int]:
    query = (
        "SELECT DISTINCT year FROM silver.periods JOIN silver.editions ON period_id = id"
        " WHERE dataset = %s AND closed_by IS NULL ORDER BY 1"
    )
    return [year for (year,) in db.execute(query, [dataset])]


def count_days(editions: Iterable[Edition]) -> int:
    return sum((edition.period.end - edition.period.start).days for edition in editions)


def _can_add(variable: VariableSpec) -> bool:
    return variable.aggregation_rule in ("sum", "ratio")


def _choose_parts(editions: list[Edition]) -> list[Edition]:
    """Keep periods of one length, so that no quarter is added to its own months."""
    by_length = defaultdict(list)
    for edition in editions:
        label = edition.period.label
        by_length[len(label), "Q" in label, "/" in label].append(edition)
    return max(by_length.values(), key=lambda parts: (count_days(parts), -len(parts)))


def _choose_dimensions(
    db: Connection, spec: DatasetSpec, request: ExtractRequest
) -> dict[str, list[str]]:
    """The total, unless parts are asked for. `by` leaves the total out: it would count twice."""
    query = (
        "SELECT DISTINCT dimensions ->> %(name)s FROM silver.series JOIN silver.variables"
        " ON variables.id = variable_id WHERE dataset = %(id)s AND dimensions ? %(name)s ORDER BY 1"
    )
    where = {}
    for name, dimension in spec.dimensions.items():
        known = [value for (value,) in db.execute(query, {"name": name, "id": spec.id})]
        if name in request.where:
            where[name] = list(request.where[name])
            for value in where[name]:
                require_among(f"{name} in {spec.id} that is", value, known)
        elif name in request.by:
            where[name] = [value for value in known if value != dimension.total]
        elif dimension.total is None:
            raise MapslakeError(
                f"{spec.id} has no total over {name}. Ask for its parts with `--by {name}`, or "
                f"for one with `--where {name}={next(iter(known), 'VALUE')}`."
            )
        else:
            where[name] = [dimension.total]
    return where


def read_population(
    reconciler: Reconciler, labels: Iterable[str]
) -> tuple[Source, dict[str, Snapshot]]:
    """Give each period the population nearest to its middle. Also return which that is."""
    snapshots = reconciler.find_snapshots(POPULATION)
    if not snapshots:
        raise MapslakeError(f"No population is loaded. Load one with {LOAD_WEIGHTS}.")

    def find_nearest(period: Period) -> Snapshot:
        middle: date = period.start + (period.last_day - period.start) / 2
        return min(snapshots, key=lambda snapshot: abs(snapshot.reference_date - middle))

    chosen = {label: find_nearest(Period.from_label(label)) for label in labels}
    rows = pd.concat(
        pd.DataFrame({"territory_id": s.values.index, "period": label, POPULATION: s.values.array})
        for label, s in chosen.items()
    )
    rows[status_column(POPULATION)] = pd.Series(Status.observed, rows.index, "int8")
    figures = Figures(rows, {label: snapshot.geography for label, snapshot in chosen.items()})
    return Source(POPULATION, {POPULATION: VariableSpec(rule="sum")}, figures), chosen
