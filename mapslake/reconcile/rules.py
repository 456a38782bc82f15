"""The rules by which several territories' cells become one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from mapslake.statuses import Status

Array = np.ndarray


@dataclass(frozen=True)
class Cells:
    values: Array
    """float64 with NaN for no value, or objects for text."""
    statuses: Array

    @cached_property
    def is_filled(self) -> Array:
        return (self.statuses < Status.grouped) & pd.notna(self.values)


@dataclass(frozen=True)
class Groups:
    """Source rows, each on its way to one result row."""

    result_of: Array
    """By source row."""
    is_carried: Array
    """By source row: false where it only shares land with the result."""
    needed: Array
    """By result row: how many sources make it whole."""
    flags: Array
    """By result row: the status that geography alone gives it."""
    weigh: Callable[[str], Array]
    """Source rows' `population` or `area`. NaN throughout a group that lacks one."""

    def add_up(self, values: Array, where: Array) -> Array:
        return np.bincount(self.result_of[where], values[where], len(self.needed)).astype(float)

    def pick(self, values: Array, where: Array, by: Array | None = None) -> Array:
        """Return each group's value with the largest `by`, or any one of its values."""
        rows = np.flatnonzero(where)
        if by is not None:
            rows = rows[np.argsort(by[rows], kind="stable")]
        picked = np.full(len(self.needed), np.nan, dtype=values.dtype)
        picked[self.result_of[rows]] = values[rows]  # The last assignment wins.
        return picked


def combine(groups: Groups, cells: Cells, rule: str, allow_partial: bool = False) -> Cells:
    """Apply `sum`, `mean`, `mean_area`, `last` or `none`."""
    usable = cells.is_filled & groups.is_carried
    count = np.bincount(groups.result_of[usable], minlength=len(groups.needed))
    if rule == "sum":
        values = groups.add_up(cells.values, usable)
    else:
        values = groups.pick(cells.values, usable)
        if rule == "none":
            values[groups.needed > 1] = np.nan
        else:
            values = _weigh_disagreements(groups, cells.values, usable, values, rule)

    is_whole = (count == groups.needed) & (groups.flags < Status.incomplete)
    has_value = (count > 0) & pd.notna(values)
    # A lone source passes on why it is empty; among several, an empty one leaves a gap.
    speaks = usable | (groups.is_carried & (groups.needed == 1)[groups.result_of])
    statuses = np.where(groups.flags < Status.incomplete, groups.flags, 0).astype(np.int8)
    np.maximum.at(statuses, groups.result_of[speaks], cells.statuses[speaks])
    is_partial = has_value & ~is_whole & (allow_partial and rule not in ("last", "none"))
    statuses[is_partial] = Status.partial
    is_kept = has_value & (is_whole | is_partial)
    is_explained = (statuses >= Status.grouped) | (groups.needed == 0)
    statuses[~is_kept & (~is_explained | (groups.flags == Status.incomplete))] = Status.incomplete
    values[~is_kept] = np.nan
    return Cells(values, statuses)


def _weigh_disagreements(
    groups: Groups, values: Array, usable: Array, picked: Array, rule: str
) -> Array:
    """Where all predecessors have the same value no weight is needed, and none is looked up."""
    differs = usable & (values != picked[groups.result_of])
    if not differs.any():
        return picked
    weights = groups.weigh("area" if rule == "mean_area" else "population")
    weighed = usable & ~np.isnan(weights)
    if rule == "last":
        settled = groups.pick(values, weighed, by=weights)
    else:
        settled = divide(groups.add_up(values * weights, weighed), groups.add_up(weights, weighed))
    disputed = groups.result_of[differs]
    picked[disputed] = settled[disputed]
    return picked


def combine_ratio(
    groups: Groups, numerator: Cells, denominator: Cells, scale: float, allow_partial: bool = False
) -> Cells:
    """The sum of the numerator over the sum of the denominator, of the same sources."""
    statuses = np.maximum(numerator.statuses, denominator.statuses)
    above, below = (
        combine(groups, Cells(part.values, statuses), "sum", allow_partial)
        for part in (numerator, denominator)
    )
    values = divide(above.values * scale, below.values)
    return Cells(values, np.where(below.values == 0, np.int8(Status.incomplete), above.statuses))


def divide(numerator: Array, denominator: Array) -> Array:
    """Division that gives no value, not infinity, for a zero denominator."""
    return numerator / np.where(denominator == 0, np.nan, denominator)
