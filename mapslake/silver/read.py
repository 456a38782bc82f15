"""Reads a dataset's figures, as they are now or as the lake knew them at some time."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pandas as pd

from mapslake.db.connection import Connection, fetch_value
from mapslake.periods import Period
from mapslake.reconcile.figures import Figures, Geography
from mapslake.registry.spec import DatasetSpec
from mapslake.resources import read_sql
from mapslake.silver.cells import LATEST, read_cells
from mapslake.silver.fit import require_same_keys, require_same_type
from mapslake.statuses import Status, status_column


@dataclass(frozen=True)
class Edition:
    """One period of a dataset, as one batch gave it."""

    period_id: int
    period: Period
    batch_id: int
    load_id: int
    geography: Geography


def list_editions(
    db: Connection,
    dataset: str,
    years: Collection[int] | None = None,
    as_of: datetime | None = None,
) -> list[Edition]:
    """Return the edition of each period that is current, or was at a time, earliest first."""
    parameters = {
        "dataset": dataset,
        "years": None if years is None else list(years),
        "load_id": find_last_load(db, dataset, as_of) if as_of else LATEST,
    }
    rows = db.execute(read_sql("silver/list_editions"), parameters, binary=True)
    return [
        Edition(id, Period.from_label(label), batch_id, load_id, Geography(day, frozenset(ids)))
        for id, label, batch_id, load_id, day, ids in rows
    ]


def find_last_load(db: Connection, dataset: str, as_of: datetime) -> int:
    query = (
        "SELECT coalesce(max(loads.id), 0) FROM silver.loads JOIN bronze.batches"
        " ON batches.id = batch_id WHERE dataset = %s AND loaded_at <= %s"
    )
    return int(fetch_value(db, query, [dataset, as_of]))


def read_figures(
    db: Connection,
    spec: DatasetSpec,
    editions: list[Edition],
    variables: Iterable[str] | None = None,
    where: Mapping[str, Collection[str]] | None = None,
) -> Figures:
    """Return the figures of editions from one call of `list_editions`, even if since superseded.

    `variables` brings the parts of each ratio along; `where` keeps only some values of dimensions.
    """
    asked = list(spec.variables if variables is None else variables)
    parts = [part for name in asked for part in spec.variables[name].ratio or ()]
    names = [name for name in spec.stored_variables if name in {*asked, *parts}]
    dimensions = list(spec.dimensions)
    series = _list_series(db, spec, names, where or {})
    labels = pd.Series(
        {edition.period_id: edition.period.label for edition in editions}, dtype="str"
    )
    load_id = max((edition.load_id for edition in editions), default=0)
    places = {e.period_id: next(iter(e.geography.territory_ids), 0) for e in editions}
    require_same_keys(db, spec, places, load_id)
    cells = read_cells(db, labels.index.tolist(), series.index.tolist(), load_id)

    series_position = series.index.get_indexer(cells["series_id"])
    combinations = series[dimensions].drop_duplicates() if dimensions else pd.DataFrame(index=[0])
    combination_of = (
        series.groupby(dimensions, sort=False).ngroup().to_numpy()[series_position]
        if dimensions
        else 0
    )
    shape = (len(labels), max(len(combinations), 1), 1 << 31)
    period_of = labels.index.get_indexer(cells["period_id"])
    keys = [np.ravel_multi_index((period_of, combination_of, cells["territory_id"]), shape)]
    if not dimensions:  # A row that is blank throughout has no cell, and is still a row.
        keys += [
            np.ravel_multi_index((position, 0, np.fromiter(e.geography.territory_ids, int)), shape)
            for position, e in enumerate(editions)
        ]
    row_of, distinct = pd.factorize(np.concatenate(keys), sort=True)
    period_of, combination_of, territory_ids = np.unravel_index(distinct, shape)

    columns = {"territory_id": territory_ids, "period": labels.array.take(period_of)}
    columns |= {name: combinations[name].array.take(combination_of) for name in dimensions}
    variable_of = pd.Index(names).get_indexer(series["_variable"]).astype(np.int16)[series_position]
    order = np.argsort(variable_of, kind="stable")
    bounds = np.searchsorted(variable_of[order], np.arange(len(names) + 1))
    number, status, text = cells["number"].to_numpy(), cells["status"].to_numpy(), cells["text"]
    is_number, is_text = ~np.isnan(number), text.notna().to_numpy()
    for position, name in enumerate(names):
        own = order[bounds[position] : bounds[position + 1]]
        numbered, worded = own[is_number[own]], own[is_text[own]]
        texts = text.array.take(worded).to_numpy() if len(worded) else np.array([], object)
        require_same_type(spec, name, number[numbered], texts)
        filled, found = (worded, texts) if spec.variables[name].is_text else (own, number[own])
        values = np.full(len(distinct), np.nan, found.dtype)
        statuses = np.full(len(distinct), Status.incomplete, np.int8)
        values[row_of[filled]], statuses[row_of[own]] = found, status[own]
        columns[name], columns[status_column(name)] = values, statuses
    geographies = {edition.period.label: edition.geography for edition in editions}
    rows = pd.DataFrame(columns, copy=False)
    return Figures(rows, geographies, spec.territory.level, tuple(dimensions))


def _list_series(
    db: Connection, spec: DatasetSpec, names: list[str], where: Mapping[str, Collection[str]]
) -> pd.DataFrame:
    """Return `_variable` and each dimension's value, by series id."""
    rows = db.execute(
        "SELECT series.id, name, dimensions FROM silver.series JOIN silver.variables"
        " ON variables.id = variable_id WHERE dataset = %s AND name = ANY (%s)",
        [spec.id, names],
    )
    wanted = {
        id: {"_variable": name, **dimensions}
        for id, name, dimensions in rows
        # Series with other dimensions were loaded under an earlier spec.
        if dimensions.keys() == spec.dimensions.keys()
        and all(dimensions[dimension] in values for dimension, values in where.items())
    }
    columns = ["_variable", *spec.dimensions]
    return pd.DataFrame(list(wanted.values()), index=list(wanted), columns=columns, dtype="str")
