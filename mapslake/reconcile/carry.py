"""The one reconciliation, behind gold, `extract`, `harmonize` and the API."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache

import numpy as np
import pandas as pd

from mapslake.reconcile.areas import Areas
from mapslake.reconcile.crosswalk import Crosswalk, build_crosswalk
from mapslake.reconcile.figures import Figures, Snapshot
from mapslake.reconcile.rules import Cells, Groups, combine, combine_ratio
from mapslake.reconcile.weights import group_by_nearness, weigh_sources
from mapslake.registry.variables import VariableSpec
from mapslake.statuses import Status, status_column
from mapslake.territories.history import History

LAND = "_land"
"""Equal in two results for an area if their figures cover the same land; 0 if exactly its own."""


def coverage_column(variable: str) -> str:
    return f"{variable}_coverage_pct"


@dataclass(frozen=True)
class Carried:
    rows: pd.DataFrame
    """`territory_id` (the area), `period`, the dimensions, LAND, and each variable with its
    `_status`, and with `_coverage_pct` if partial sums are allowed. Areas that the figures do
    not touch have no row."""
    withheld: dict[str, float]
    """For each variable that sums, how much lies behind the cells left empty."""


@dataclass(frozen=True)
class Reconciler:
    history: History
    find_snapshots: Callable[[str], Sequence[Snapshot]] = lambda kind: ()
    """Gives the `population` or `area` series, best first. Called only if weights are needed."""

    def carry(
        self,
        figures: Figures,
        variables: Mapping[str, VariableSpec],
        areas: Areas | None,
        *,
        allow_partial: bool = False,
    ) -> Carried:
        """Carry figures to a set of areas or, without one, leave them where they were published."""
        parts, withheld = [], defaultdict[str, float](float)
        for rows, days, walk in self._walk_periods(figures, areas):
            sources = rows[["territory_id", "period", *figures.dimensions]]
            linked = sources.assign(_row=rows.index).merge(walk.links, on="territory_id")
            keys = ["area_id", "period", *figures.dimensions]
            result_of = linked.groupby(keys, sort=False, observed=True).ngroup().to_numpy()
            result = linked.drop_duplicates(keys)[keys].reset_index(drop=True)
            groups = self._form_groups(linked, result_of, result, walk, figures.level, days, areas)

            def take(name: str, rows: np.ndarray = linked["_row"].to_numpy()) -> Cells:  # noqa: B008
                cells = figures.get_cells(name)
                return Cells(cells.values[rows], cells.statuses[rows])

            notes = {area: hash(frozenset(notes)) for area, notes in walk.land_notes.items()}
            columns = {LAND: _look_up(notes, result["area_id"])}
            for name, variable in variables.items():
                cells, inputs = _apply_rule(groups, take, name, variable, allow_partial)
                columns[name], columns[status_column(name)] = cells.values, cells.statuses
                if allow_partial:
                    columns[coverage_column(name)] = _measure_coverage(groups, inputs, cells)
                if variable.aggregation_rule == "sum":
                    withheld[name] += _add_up_withheld(groups, inputs, cells, linked["_row"])
            result = result.rename(columns={"area_id": "territory_id"})
            parts.append(pd.concat([result, pd.DataFrame(columns, copy=False)], axis=1))
        return Carried(pd.concat(parts, ignore_index=True), withheld)

    def find_ties(self, figures: Figures, areas: Areas) -> set[tuple[int, int]]:
        """Return the pairs of areas to join so that no figure is blurred by a split."""
        return {tie for *_, walk in self._walk_periods(figures, areas) for tie in walk.ties}

    def _walk_periods(
        self, figures: Figures, areas: Areas | None
    ) -> Iterator[tuple[pd.DataFrame, dict[str, date], Crosswalk]]:
        """Yield the rows that share a crosswalk: their keys by position, and each period's date."""
        alike: dict[tuple[frozenset[int], object], dict[str, date]] = defaultdict(dict)
        for period, geography in figures.geographies.items():
            day = geography.on_date
            span = areas and (self.history.find_span(day), day <= areas.on_date)
            alike[geography.territory_ids, span][period] = day
        keys = figures.rows[["territory_id", "period", *figures.dimensions]].reset_index(drop=True)
        positions = keys.groupby("period", observed=True).indices
        for (present, _), days in alike.items():
            if areas is None:
                walk = Crosswalk(carried={source: source for source in present})
            else:
                day = min(days.values())
                walk = build_crosswalk(self.history, figures.level, day, set(present), areas)
            rows = np.concatenate([positions.get(period, np.array([], int)) for period in days])
            yield keys.iloc[rows], days, walk

    def _form_groups(
        self,
        linked: pd.DataFrame,
        result_of: np.ndarray,
        result: pd.DataFrame,
        walk: Crosswalk,
        level: str,
        days: Mapping[str, date],
        areas: Areas | None,
    ) -> Groups:
        needed = _look_up(Counter(walk.carried.values()), result["area_id"])
        flags = _look_up(walk.flags, result["area_id"])

        @cache
        def weigh(kind: str) -> np.ndarray:
            assert areas is not None  # Figures left in place are never combined.
            snapshots = self.find_snapshots(kind)
            weights = np.full(len(linked), np.nan)
            for periods in group_by_nearness(snapshots, days):
                own = linked["period"].isin(periods).to_numpy()
                day = days[periods[0]]
                shares = weigh_sources(self.history, snapshots, level, day, walk, areas)
                wanted = pd.MultiIndex.from_frame(linked.loc[own, ["territory_id", "area_id"]])
                weights[own] = shares.reindex(wanted).to_numpy(float)
            return weights

        flags = np.maximum(flags, np.where(needed > 1, Status.merged, Status.observed))
        return Groups(result_of, linked["is_carried"].to_numpy(bool), needed, flags, weigh)


def _look_up(by_area: Mapping[int, int], area_ids: pd.Series) -> np.ndarray:
    return pd.Series(by_area, dtype="int64").reindex(area_ids, fill_value=0).to_numpy()


def _apply_rule(
    groups: Groups,
    take: Callable[[str], Cells],
    name: str,
    variable: VariableSpec,
    allow_partial: bool,
) -> tuple[Cells, Cells]:
    """Return the result cells, and the source cells that stand behind them."""
    if not variable.ratio:
        inputs = take(name)
        return combine(groups, inputs, variable.rule, allow_partial), inputs
    numerator, denominator = map(take, variable.ratio)
    cells = combine_ratio(groups, numerator, denominator, variable.scale, allow_partial)
    if not variable.is_derived:  # The publisher's own figure stands where nothing is combined.
        published, is_alone = combine(groups, take(name), "none"), groups.needed <= 1
        cells = Cells(
            np.where(is_alone, published.values, cells.values),
            np.where(is_alone, published.statuses, cells.statuses),
        )
    return cells, Cells(numerator.values, np.maximum(numerator.statuses, denominator.statuses))


def _measure_coverage(groups: Groups, inputs: Cells, cells: Cells) -> np.ndarray:
    """The share of an area's population that its figure covers."""
    is_partial = cells.statuses == Status.partial
    coverage = np.where(cells.is_filled, 100.0, np.nan)
    if is_partial.any():
        shares = groups.add_up(groups.weigh("population"), inputs.is_filled & groups.is_carried)
        coverage[is_partial] = 100 * shares[is_partial]
    return coverage


def _add_up_withheld(groups: Groups, inputs: Cells, cells: Cells, source_rows: pd.Series) -> float:
    rows = source_rows.to_numpy()
    is_unused = inputs.is_filled & ~(groups.is_carried & cells.is_filled[groups.result_of])
    if not is_unused.any():
        return 0.0
    used = rows[inputs.is_filled & ~is_unused]
    _, first = np.unique(rows[is_unused], return_index=True)  # A source may touch several areas.
    candidates = np.flatnonzero(is_unused)[first]
    return float(inputs.values[candidates[~np.isin(rows[candidates], used)]].sum())
