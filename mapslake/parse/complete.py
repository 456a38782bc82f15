"""Figures that a file implies and does not print: the zeros of a list, and totals."""

import re

import numpy as np
import pandas as pd

from mapslake.errors import FileError
from mapslake.parse.assemble import NO_CELL, ORIGIN
from mapslake.parse.locate import Geography
from mapslake.parse.records import Layout
from mapslake.registry.spec import DatasetSpec
from mapslake.statuses import Status, status_column

MAX_FILLED_ROWS = 20_000_000

_TOTAL = re.compile(r"tot\.?|total[ei]?\b.*|_t", re.IGNORECASE)


def add_zeros(
    spec: DatasetSpec,
    figures: pd.DataFrame,
    geographies: dict[str, Geography],
    layouts: list[Layout],
) -> pd.DataFrame:
    """Give zero to each covered territory for which a complete list has no row."""
    kinds = ["period", *spec.dimensions]
    slices = figures.drop_duplicates(kinds)[[*kinds, "file_name"]]
    size = sum(len(geographies[period].expected_ids) for period in slices["period"])
    if size > MAX_FILLED_ROWS:
        raise FileError(
            f"with its zeros this list would have {size:,} rows, over the limit of "
            f"{MAX_FILLED_ROWS:,}. Use fewer dimensions, or a longer `period.length`."
        )
    expected = pd.concat(
        pd.DataFrame({"territory_id": geography.expected_ids.astype("Int32"), "period": period})
        for period, geography in geographies.items()
    )
    expected = expected.merge(slices, on="period")
    figures = figures.merge(
        expected.rename(columns={"file_name": "_file"}), "outer", ["territory_id", *kinds]
    )
    places = pd.MultiIndex.from_frame(figures[["period", "territory_id"]])
    # A file says nothing about a variable that it lacks, nor outside the area that it covers.
    claimed: dict[str, np.ndarray] = {}
    for position, layout in enumerate(layouts):
        areas = {p: g.claims[position] for p, g in geographies.items() if position in g.claims}
        is_claimed = places.isin([(period, id_) for period, ids in areas.items() for id_ in ids])
        for feed in layout.feeds:
            claimed[feed.variable] = claimed.get(feed.variable, False) | is_claimed
    filled = {
        "file_name": figures["file_name"].fillna(figures["_file"]),
        "row_number": figures["row_number"].fillna(0).astype("int64"),
    }
    for name, is_claimed in claimed.items():
        statuses = figures[status_column(name)].fillna(NO_CELL)
        if spec.find_aggregate(name) in ("count", "distinct", "sum", "any"):
            is_zero = (statuses == NO_CELL) & is_claimed
            filled[name] = figures[name].mask(is_zero, 0)
            statuses = statuses.mask(is_zero, int(Status.observed))
        filled[status_column(name)] = statuses.astype("int8")
    return figures.assign(**filled).drop(columns="_file")


def add_totals(spec: DatasetSpec, figures: pd.DataFrame) -> pd.DataFrame:
    """Add the totals that the files lack, and refuse a total that is not the one declared."""
    for name, dimension in spec.dimensions.items():
        values = figures[name].unique().tolist()
        if not values:
            continue
        if dimension.total not in values and (like := [v for v in values if _TOTAL.fullmatch(v)]):
            raise FileError(
                f"the dimension {name} has the value {like[0]!r}, which would be added to its "
                f"parts. Set `total: {like[0]}`, or leave it out with `where`."
            )
        if dimension.add_total:
            figures = pd.concat([figures, _sum_parts(spec, figures, name)], ignore_index=True)
        elif dimension.total not in (None, *values):
            raise FileError(
                f"the dimension {name} never has its total {dimension.total!r}; it has "
                f"{', '.join(map(repr, values[:12]))}. Correct `total`, or set `add_total: true`."
            )
    return figures


def _sum_parts(spec: DatasetSpec, figures: pd.DataFrame, dimension: str) -> pd.DataFrame:
    total = spec.dimensions[dimension].total
    printed = figures.loc[figures[dimension] == total, "period"]
    parts = figures[~figures["period"].isin(printed)]
    key = ["territory_id", "period", *(name for name in spec.dimensions if name != dimension)]
    groups = parts.groupby(key, sort=False).ngroup().to_numpy()
    totals = parts[[*key, *ORIGIN]].groupby(groups).first().assign(**{dimension: total})
    columns = {}
    for name in (name for name in spec.variables if name in parts):
        statuses = parts[status_column(name)]
        held = parts[dimension].where(statuses != NO_CELL)
        # A part that other territories have and this one lacks is missing, not zero.
        needed = totals["period"].map(held.groupby(parts["period"]).nunique())
        is_whole = (held.groupby(groups).nunique() == needed) & (needed > 0)
        aggregate = spec.find_aggregate(name)
        is_sum = spec.variables[name].rule == "sum" and spec.variables[name].is_number
        adds_up = is_sum and aggregate in (None, "sum", "count")
        status = statuses.groupby(groups).max().where(is_whole & adds_up, int(Status.incomplete))
        if adds_up:
            columns[name] = parts[name].groupby(groups).sum().where(status < Status.suppressed)
        columns[status_column(name)] = status.astype(np.int8)
    return pd.concat([totals, pd.DataFrame(columns)], axis="columns")
