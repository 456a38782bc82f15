"""What to tell the reader of an extract, beyond each cell's status."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

import numpy as np
import pandas as pd

from mapslake.db.connection import Connection, fetch_value
from mapslake.reconcile.carry import Reconciler
from mapslake.reconcile.figures import Snapshot
from mapslake.registry.variables import VariableSpec
from mapslake.research.panel import Column, measure_years
from mapslake.research.places import Places
from mapslake.research.request import PERIOD, POPULATION, ExtractRequest
from mapslake.research.sources import LOAD_WEIGHTS, Source
from mapslake.research.variables import Variable
from mapslake.statuses import Status
from mapslake.territories.history import CODE_SCHEMES
from mapslake.territories.version import find_territories_version


def write_years(years: Iterable[int]) -> str:
    """Write `2011, 2019-2023`."""
    runs = groupby(enumerate(sorted(years)), key=lambda pair: pair[1] - pair[0])
    ranges = ([year for _, year in run] for _, run in runs)
    return ", ".join(f"{r[0]}-{r[-1]}" if len(r) > 1 else str(r[0]) for r in ranges)


def list_notes(
    request: ExtractRequest,
    sources: list[Source],
    populations: Mapping[str, Snapshot],
    places: Places,
) -> list[str]:
    notes = []
    for source in sources:
        short = [e.period.label for e in source.editions if not e.period.is_calendar_year]
        if short and PERIOD not in request.by:
            how = "the sum of its periods" if source.adds_up else f"one period: {', '.join(short)}"
            notes.append(f"A year of {source.dataset} is {how}. `--by periodo` gives them all.")
        shown = dict.fromkeys([*request.by, *request.where])
        if lacking := [n for n in shown if n not in (PERIOD, *source.figures.dimensions)]:
            names = " or ".join(lacking)
            notes.append(f"{source.dataset} has no {names}: each row has its whole figure.")
    for (source_name, day), labels in groupby(
        populations,
        key=lambda label: (populations[label].source, populations[label].reference_date),
    ):
        notes.append(f"The population for {', '.join(labels)} is that of {day} ({source_name}).")
    if places.areas.level in CODE_SCHEMES:
        notes.append(
            f"{places.areas.level} is defined on the comuni of {places.areas.on_date}. Areas that "
            "share a later merged comune are incomplete, unless joined with `--splits join`."
        )
    return list(dict.fromkeys(notes))


def list_warnings(
    db: Connection,
    request: ExtractRequest,
    reconciler: Reconciler,
    variables: list[Variable],
    columns: Mapping[str, Column],
    slots: pd.DataFrame,
    sources: list[Source],
) -> list[str]:
    years = request.years or slots["anno"].unique().tolist()
    warnings = list(_warn_of_gaps(variables, columns, slots, years))
    for variable in variables:
        warnings += [
            f"{variable} is not comparable before and from {year}: {reason.rstrip('.')}."
            for year, reason in variable.spec.breaks.items()
            if slots["anno"].min() < year <= slots["anno"].max()
        ]
    for source in (source for source in sources if source.adds_up):
        if short := [year for year, share in measure_years(source).items() if share < 1]:
            warnings.append(
                f"{source.dataset} lacks some periods of {write_years(short)}, so it has no whole "
                "year's sum. `--allow-partial` adds up those that are there."
            )
    warnings += _warn_of_earlier_specs(db, variables, sources)
    warnings += warn_of_weights(reconciler, [variable.spec for variable in variables])
    query = (
        "SELECT content_hash FROM silver.foundation_builds WHERE built_at <= %s ORDER BY id DESC"
    )
    if request.as_of and fetch_value(db, query, [request.as_of]) != find_territories_version(db):
        warnings.append(
            "The territories have been rebuilt since then. Rows differ from that time's if the "
            "lake has since learned of a change dated before the geography."
        )
    return list(dict.fromkeys(warnings))


def warn_of_weights(reconciler: Reconciler, variables: Iterable[VariableSpec]) -> list[str]:
    is_weighed = any(variable.rule in ("mean", "last") for variable in variables)
    if not is_weighed or reconciler.find_snapshots(POPULATION):
        return []
    return [
        "No population is loaded, so a mean or `last` is empty where its parts differ. "
        f"Load one with {LOAD_WEIGHTS}."
    ]


def _warn_of_earlier_specs(
    db: Connection, variables: list[Variable], sources: list[Source]
) -> Iterator[str]:
    """The codebook describes today's spec, which silver follows only after a good run."""
    query = "SELECT attribute, unit FROM datastore.variable_definitions"
    units: dict[str, str | None] = dict(db.execute(query).fetchall())
    for variable in variables:
        if units.get(str(variable), variable.spec.unit) != variable.spec.unit:
            yield (
                f"{variable} was loaded in another unit than its spec now gives. "
                f"Load it again with `mapslake run {variable.dataset.id}`."
            )
    failed = {id for (id,) in db.execute("SELECT id FROM bronze.batches WHERE status = 'failed'")}
    for source in sources:
        if years := {e.period.year for e in source.editions if e.batch_id in failed}:
            yield (
                f"{source.dataset} {write_years(years)} no longer loads, so its figures may follow "
                f"an earlier spec. `mapslake run {source.dataset}` says why."
            )


def _warn_of_gaps(
    variables: list[Variable],
    columns: Mapping[str, Column],
    slots: pd.DataFrame,
    years: Iterable[int],
) -> Iterator[str]:
    names_by_gap: dict[str, list[str]] = {}
    for variable in variables:
        statuses = columns[str(variable)].statuses.reshape(-1, len(slots))
        filled = slots["anno"][np.any(statuses != Status.incomplete, axis=0)]
        if gap := write_years(set(years) - set(filled)):
            names_by_gap.setdefault(gap, []).append(str(variable))
    for gap, names in names_by_gap.items():
        yield f"There are no figures for {gap} in {', '.join(dict.fromkeys(names))}."
