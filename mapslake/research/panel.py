"""Lays carried figures out as one row for every area, year and value of a dimension."""

from calendar import isleap
from collections import Counter
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pandas as pd

from mapslake.errors import MapslakeError
from mapslake.reconcile.carry import LAND, Reconciler, coverage_column
from mapslake.reconcile.rules import Cells, Groups, combine, combine_ratio, divide
from mapslake.registry.variables import VariableSpec
from mapslake.research.places import Places
from mapslake.research.request import PERIOD
from mapslake.research.sources import Source, count_days
from mapslake.statuses import Status, status_column

MAX_CELLS = 200_000_000


@dataclass(frozen=True)
class Column:
    """One variable, for every row of a panel."""

    values: np.ndarray
    statuses: np.ndarray
    land: np.ndarray
    coverage_pct: np.ndarray | None = None

    def divide_by(self, other: "Column") -> "Column":
        """Empty unless both sides cover the same land, and all of it."""
        values = divide(self.values, other.values)
        statuses = np.maximum(self.statuses, other.statuses)
        is_unlike = (self.land != other.land) | (statuses == Status.partial) | (other.values == 0)
        statuses[is_unlike & ~np.isnan(self.values) & ~np.isnan(other.values)] = Status.incomplete
        return Column(np.where(is_unlike, np.nan, values), statuses, self.land)


def carry_source(
    reconciler: Reconciler, source: Source, places: Places, allow_partial: bool
) -> pd.DataFrame:
    """Return the carried rows, with `anno`, and `periodo` unless periods were added up."""
    variables = dict(source.variables)
    if source.adds_up:
        parts = (part for variable in source.variables.values() for part in variable.ratio or ())
        variables = dict.fromkeys(parts, VariableSpec(rule="sum")) | variables
    figures = source.figures
    rows = reconciler.carry(figures, variables, places.areas, allow_partial=allow_partial).rows
    years = rows["period"].str[:4].astype("int64[pyarrow]").astype("int64").rename("anno")
    rows = pd.concat([rows.rename(columns={"period": PERIOD}), years], axis=1)
    return _add_up_periods(rows, source, allow_partial) if source.adds_up else rows


def measure_years(source: Source) -> dict[int, float]:
    """Return the share of each year that a source's periods cover."""
    years = {edition.period.year for edition in source.editions}
    days = {y: count_days(e for e in source.editions if e.period.year == y) for y in sorted(years)}
    # A school year may have one day fewer than the calendar year in which it starts.
    return {
        year: 1.0 if count_periods(source)[year] == 1 and n >= 365 else n / (365 + isleap(year))
        for year, n in days.items()
    }


def count_periods(source: Source) -> Counter[int]:
    return Counter(edition.period.year for edition in source.editions)


def _add_up_periods(rows: pd.DataFrame, source: Source, allow_partial: bool) -> pd.DataFrame:
    keys = ["territory_id", "anno", *source.figures.dimensions]
    grouped = rows.groupby(keys, sort=False)
    years = grouped[LAND].max().reset_index()
    shares = years["anno"].map(measure_years(source)).to_numpy(float)
    needed = years["anno"].map(count_periods(source)).to_numpy(int)
    flags = np.where(shares < 1, Status.incomplete, Status.observed)
    everything = np.ones(len(rows), bool)
    groups = Groups(grouped.ngroup().to_numpy(), everything, needed, flags, lambda _: everything)

    def take(name: str) -> Cells:
        return Cells(rows[name].to_numpy(), rows[status_column(name)].to_numpy())

    for name, variable in source.variables.items():
        if variable.ratio:
            above, below = map(take, variable.ratio)
            cells = combine_ratio(groups, above, below, variable.scale, allow_partial)
        else:
            cells = combine(groups, take(name), "sum", allow_partial)
        years[name], years[status_column(name)] = cells.values, cells.statuses
        if allow_partial:
            covered = groups.add_up(rows[coverage_column(name)].to_numpy(), take(name).is_filled)
            years[coverage_column(name)] = np.where(
                cells.is_filled, covered / needed * shares, np.nan
            )
    return years


class Panel:
    """Every area, by every slot: a time and a combination of the dimensions shown."""

    def __init__(self, places: Places, slots: pd.DataFrame, width: int) -> None:
        self.places, self.slots = places, slots
        if (cells := len(places.names) * len(slots) * width) > MAX_CELLS:
            raise MapslakeError(
                f"That makes {cells:,} cells, and the limit is {MAX_CELLS:,}. "
                "Ask for fewer years, variables or values of a dimension."
            )

    def list_keys(self) -> pd.DataFrame:
        names, slots = self.places.names, self.slots
        area_of, slot_of = np.divmod(np.arange(len(names) * len(slots)), len(slots))
        parts = names.take(area_of), slots.take(slot_of)
        return pd.concat([part.reset_index(drop=True) for part in parts], axis=1)

    def align(self, rows: pd.DataFrame, source: Source) -> dict[str, Column]:
        """A source that lacks a dimension repeats its figure for each of its values."""
        own = ("anno", PERIOD, *source.figures.dimensions)
        keys = [key for key in self.slots if key in own]
        grouped = rows.groupby(keys, sort=False)
        distinct = pd.MultiIndex.from_frame(grouped.head(1)[keys])
        # The extra column stays -1, for slots that the source does not have.
        grid = np.full((len(self.places.names), len(distinct) + 1), -1)
        area_of = self.places.names.index.get_indexer(rows["territory_id"])
        grid[area_of, grouped.ngroup().to_numpy(int)] = np.arange(len(rows))
        row_of = grid[:, distinct.get_indexer(pd.MultiIndex.from_frame(self.slots[keys]))].ravel()

        def take(column: str, missing: object) -> np.ndarray:
            values = rows[column].to_numpy()
            return np.append(values, np.array([missing], values.dtype))[row_of]

        land = take(LAND, 0)
        return {
            name: Column(
                take(name, np.nan),
                take(status_column(name), Status.incomplete),
                land,
                take(coverage_column(name), np.nan) if coverage_column(name) in rows else None,
            )
            for name in source.variables
        }

    def leave_empty(self, with_coverage: bool) -> Column:
        size = len(self.places.names) * len(self.slots)
        empty, statuses = np.full(size, np.nan), np.full(size, Status.incomplete, np.int8)
        return Column(empty, statuses, np.zeros(size, int), empty if with_coverage else None)


def list_slots(sources: list[Source], dimensions: list[str], by_period: bool) -> pd.DataFrame:
    """Return each time that some source has, with each combination that the sources have."""
    periods = sorted({edition.period for source in sources for edition in source.editions})
    times = pd.DataFrame({"anno": [p.year for p in periods], PERIOD: [p.label for p in periods]})
    times = times if by_period else times[["anno"]].drop_duplicates()
    found = [
        source.figures.rows[shown].drop_duplicates()
        for source in sources
        if (shown := [name for name in dimensions if name in source.figures.dimensions])
    ]
    if not found:
        return times.reset_index(drop=True)

    def join(left: pd.DataFrame, right: pd.DataFrame) -> pd.DataFrame:
        return left.merge(right, "outer" if set(left) & set(right) else "cross")

    combinations = reduce(join, found).fillna("")
    if combinations.empty:
        raise MapslakeError(f"These variables have no figures for that {' and '.join(dimensions)}.")
    shown = [name for name in dimensions if name in combinations]
    ordered = combinations[shown].sort_values(shown, key=_pad_numbers)
    return times.merge(ordered, "cross")


def _pad_numbers(texts: pd.Series) -> pd.Series:
    """So that Y2 comes before Y10."""
    return texts.str.replace(r"\d+", lambda digits: digits[0].zfill(12), regex=True)
