"""Builds the rows of `gold.<dataset>` from silver's figures, and proves that nothing was lost."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd
from psycopg import sql

from mapslake.db.connection import Connection
from mapslake.db.frames import copy_into
from mapslake.errors import MapslakeError
from mapslake.reconcile.areas import Areas
from mapslake.reconcile.carry import Reconciler
from mapslake.reconcile.figures import Figures
from mapslake.reconcile.present import present_variable
from mapslake.registry.spec import DatasetSpec

Totals = dict[str, tuple[float, float]]
"""What each summed variable must add up to: silver's total, less what empty cells withhold.
With it, how far rounding may take it from that."""


@dataclass(frozen=True)
class GoldYear:
    year: int
    rows: pd.DataFrame
    totals: Totals


def build_year(reconciler: Reconciler, spec: DatasetSpec, figures: Figures, year: int) -> GoldYear:
    """Comuni are today's. Larger areas have no rule of succession, so they stay as published."""
    history, today = reconciler.history, date.today()
    areas = Areas.of_level(history, "comune", today) if figures.level == "comune" else None
    carried = reconciler.carry(figures, spec.variables, areas)
    rows = carried.rows
    named_on = (
        today if areas else max(geography.on_date for geography in figures.geographies.values())
    )
    columns = {
        **history.describe(pd.Index(rows["territory_id"]), named_on).set_axis(rows.index),
        "anno": year,
        "periodo": rows["period"],
        **rows[list(spec.dimensions)],
    }
    totals = {}
    for name, variable in spec.variables.items():
        columns |= present_variable(rows, name, variable)
        if variable.rule == "sum" and variable.type != "boolean":
            cells = figures.get_cells(name)
            values = cells.values[cells.is_filled]
            rounding = 1e-6 + 1e-12 * float(np.abs(values).sum())
            totals[name] = float(values.sum()) - carried.withheld[name], rounding
    table = pd.DataFrame(columns, copy=False)
    return GoldYear(year, table.sort_values(["periodo", "codice_istat"], kind="stable"), totals)


def replace_years(
    db: Connection, dataset: str, columns: list[str], kept: list[int], years: Iterable[GoldYear]
) -> dict[int, int]:
    """Replace all but the `kept` years, and return each new year's count of rows.

    Call within a transaction: it raises, after writing, if the totals are not conserved.
    """
    table, counts, totals = sql.Identifier("gold", dataset), {}, {}
    db.execute(sql.SQL("DELETE FROM {} WHERE anno <> ALL (%s)").format(table), [kept])
    for gold in years:
        copy_into(db, f"gold.{dataset}", gold.rows[columns])
        counts[gold.year], totals[gold.year] = len(gold.rows), gold.totals
    if names := list(next(iter(totals.values()), ())):
        sums = [sql.SQL("coalesce(sum({}::float8), 0)").format(sql.Identifier(n)) for n in names]
        query = sql.SQL("SELECT anno, ARRAY[{}] FROM {} WHERE anno = ANY (%s) GROUP BY anno")
        rows = db.execute(query.format(sql.SQL(", ").join(sums), table), [list(totals)])
        found: dict[int, list[float]] = dict(rows.fetchall())
        for year, expected in totals.items():
            _require_conserved(f"{dataset} {year}", expected, found.get(year, [0] * len(names)))
    return counts


def _require_conserved(what: str, totals: Totals, sums: list[float]) -> None:
    for (name, (expected, rounding)), total in zip(totals.items(), sums, strict=True):
        if not math.isclose(total, expected, abs_tol=rounding, rel_tol=0):
            raise MapslakeError(
                f"{what}: {name} adds up to {total:,} on today's territories, but "
                f"silver holds {expected:,}. Gold is left as it was. Look for rows of both a "
                "comune and its predecessors, and state territory.geography in the spec."
            )
