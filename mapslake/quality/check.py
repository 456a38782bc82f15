"""Lays a parsed batch out as the tables that contracts query, and runs the contracts."""

from datetime import date

import numpy as np
import pandas as pd

from mapslake.batches import Batch, find_batches
from mapslake.distinct import map_distinct
from mapslake.lake import Lake
from mapslake.parsed import ParsedBatch, read_work_table
from mapslake.quality.contracts import list_contracts
from mapslake.quality.results import CheckResult
from mapslake.quality.soda import run_contracts
from mapslake.quality.totals import compare_totals
from mapslake.reconcile.present import name_statuses
from mapslake.reconcile.rules import divide
from mapslake.registry.spec import DatasetSpec
from mapslake.resources import read_sql
from mapslake.statuses import Status, status_column
from mapslake.territories.history import History, load_history


def check_batch(
    lake: Lake, spec: DatasetSpec, batch: Batch, parsed: ParsedBatch
) -> list[CheckResult]:
    history = load_history(lake.db)
    periods = parsed.periods.astype({"period": "str", "covered_count": "int64"})
    last_counts = _find_last_row_counts(lake, batch)
    if len(periods) == 1 and _is_snapshot(spec, batch):
        [label] = periods["period"]
        if earlier := [other for other in last_counts if other <= label]:
            last_counts[label] = last_counts[max(earlier)]
    rows_rejected = parsed.count_left_out("rejected")
    limits = {
        "rejected_pct": 100 * rows_rejected / max(1, rows_rejected + parsed.rows_loaded),
        "max_rejected_pct": spec.checks.max_rejected,
        "min_coverage_pct": spec.checks.coverage,
        "max_row_loss_pct": spec.checks.max_row_loss,
        "total_tolerance_pct": spec.checks.total_tolerance,
    }
    tables = {
        "figures": _lay_out_figures(history, spec, parsed),
        "periods": periods.assign(
            last_row_count=periods["period"].map(last_counts).astype("Int64")
        ),
        "left_out": parsed.left_out.astype("str").astype({"row_number": "Int64"}),
        "variables": _measure_variables(spec, parsed.figures),
        "totals": compare_totals(history, spec, parsed),
        "limits": pd.DataFrame([limits], dtype=float),
    }
    return run_contracts(list_contracts(spec), tables)


def _is_snapshot(spec: DatasetSpec, batch: Batch) -> bool:
    """Each edition of a snapshot is a new period, so its last edition is the period before."""
    return batch.year is None and not (spec.period.column or spec.period.value)


def _find_last_row_counts(lake: Lake, batch: Batch) -> dict[str, int]:
    """A batch that was accepted once is not judged against its predecessor again."""
    if find_batches(lake, "id = %s AND accepted_at IS NOT NULL", batch.id):
        return {}
    parameters = {"dataset": batch.dataset, "batch_id": batch.id, "acquired_at": batch.acquired_at}
    counts: dict[str, int] = dict(
        lake.db.execute(read_sql("quality/last_row_counts"), parameters).fetchall()
    )
    # The last edition may be in this same run, still on its way to silver.
    ahead = (
        "dataset = %s AND year IS NOT DISTINCT FROM %s AND status = 'checked' AND acquired_at < %s"
    )
    for earlier in find_batches(lake, ahead, batch.dataset, batch.year, batch.acquired_at):
        periods = read_work_table(lake.storage, earlier.id, "periods")
        counts.update(zip(periods["period"], periods["row_count"], strict=True))
    return counts


def _lay_out_figures(history: History, spec: DatasetSpec, parsed: ParsedBatch) -> pd.DataFrame:
    """Every variable gets a column, so that one contract fits editions that lack some."""
    figures = parsed.figures
    days = parsed.periods["geography_date"]
    day = pd.Timestamp(days.max()).date() if len(days) else date.today()
    keys = ["territory_id", "period", *spec.dimensions]
    columns = {
        **history.describe(pd.Index(figures["territory_id"]), day).set_axis(figures.index),
        **figures[[*keys, "file_name", "row_number"]],
        "anno": map_distinct(figures["period"], lambda label: int(label[:4])).astype("int32"),
        "_key": figures.groupby(keys, sort=False, dropna=False).ngroup(),
    }
    for name, variable in spec.stored_variables.items():
        if name in figures:
            columns[name], statuses = figures[name], figures[status_column(name)].to_numpy()
        else:
            columns[name] = pd.Series(
                index=figures.index, dtype="str" if variable.is_text else float
            )
            statuses = np.full(len(figures), Status.incomplete, np.int8)
        columns[status_column(name)] = name_statuses(statuses)
    for name, variable in spec.variables.items():
        if variable.ratio and variable.is_derived:
            numerator, denominator = (columns[part].to_numpy() for part in variable.ratio)
            columns[name] = divide(numerator * variable.scale, denominator)
    return pd.DataFrame(columns, copy=False)


def _measure_variables(spec: DatasetSpec, figures: pd.DataFrame) -> pd.DataFrame:
    rows = [
        (name, 100 * (figures[status_column(name)] != Status.incomplete).mean(), v.completeness)
        for name, v in spec.variables.items()
        if name in figures and len(figures)
    ]
    types = {"variable": "str", "filled_pct": float, "min_filled_pct": float}
    return pd.DataFrame(rows, columns=list(types)).astype(types)
