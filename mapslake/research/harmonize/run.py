"""From a user's table to a result: no row or column goes missing without a word."""

from collections import Counter
from dataclasses import replace
from typing import Any

import pandas as pd

from mapslake.db.connection import Connection
from mapslake.errors import FileError
from mapslake.parse.readers import Table
from mapslake.reconcile.carry import Reconciler, coverage_column
from mapslake.reconcile.figures import Figures
from mapslake.reconcile.present import present_cells
from mapslake.registry.variables import VariableSpec
from mapslake.research import codebook
from mapslake.research.harmonize.columns import HarmonizeRequest, find_keys, find_periods
from mapslake.research.harmonize.rows import Located, find_dimensions, locate_rows, report_left_out
from mapslake.research.harmonize.rules import (
    Rule,
    check_ratio,
    complete_rules,
    has_statuses,
    list_figures,
    read_cells,
    read_rules,
)
from mapslake.research.places import Places, choose_places
from mapslake.research.remarks import warn_of_weights
from mapslake.research.request import PERIOD
from mapslake.research.result import Result, summarise
from mapslake.silver.weights import open_reconciler
from mapslake.statuses import status_column


def harmonize(db: Connection, table: Table, request: HarmonizeRequest) -> Result:
    """Return a row for each area that the table's rows touch, in each of its periods."""
    if table.cells.empty:
        raise FileError(f"{table.name} has no rows.")
    reconciler, given = open_reconciler(db), read_rules(table, request.rules)
    year_column, labels = find_periods(table, request.year_column, given)
    taken = [*given, *filter(None, [year_column])]
    keys, twins = find_keys(reconciler.history, table, request.code_column, taken)
    numbers = list_figures(table, given, {year_column, *keys.values(), *twins})
    located = locate_rows(
        reconciler.history, table, keys, twins, labels, request.source_geography, numbers
    )
    table = replace(table, cells=table.cells.loc[located.rows.index])

    places_by = [column for role, column in keys.items() if role != "province"]
    used = {year_column, *places_by, *twins}
    used |= {status_column(column) for column in table.cells if has_statuses(table, column)}
    rules = complete_rules(table, given, [c for c in table.cells if c not in used])
    named = {
        name: [c for c, rule in rules.items() if rule.name == name] for name in ("key", "same")
    }
    dimensions = find_dimensions(table, located.rows, named["key"], named["same"], places_by[0])
    rules = {c: rule for c, rule in rules.items() if c not in dimensions and rule.name != "drop"}
    if not rules:
        raise FileError(f"{table.name} has no column to carry besides those that name its rows.")

    # Inside, columns go by number: a header may be any text, even one that reconciliation uses.
    ids = {column: f"c{number}" for number, column in enumerate([*dimensions, *rules])}
    figures, variables = _type_columns(table, located, dimensions, rules, ids, request.decimal)
    places = choose_places(reconciler, request.target, [figures])
    texts = {ids[column] for column, rule in rules.items() if rule.name == "same"}
    rows = _carry(reconciler, figures, variables, texts, places, request.target.allow_partial)
    weighed = [variable for id, variable in variables.items() if id not in texts]
    book = {
        "summary": summarise([rows[status_column(id)].to_numpy() for id in variables], places),
        "notes": [
            *_explain_keys(places_by, twins, year_column, located, request),
            *_explain_columns(dimensions, [c for c in rules if ids[c] in texts], named["key"]),
            *report_left_out(
                located.left_out, ("total", "set_aside"), "as totals, notes or repeats"
            ),
        ],
        "warnings": [
            *report_left_out(located.left_out, ("rejected",), "with no known comune or period"),
            *warn_of_weights(reconciler, weighed),
        ],
        "file": table.name,
        "variables": [_describe(c, rule, variables[ids[c]]) for c, rule in rules.items()],
        **codebook.describe_places(places),
        "left_out": located.left_out,
    }
    return Result(_present(table, rows, places, ids, variables, bool(year_column)), book, places)


def _type_columns(
    table: Table,
    located: Located,
    dimensions: list[str],
    rules: dict[str, Rule],
    ids: dict[str, str],
    decimal: str | None,
) -> tuple[Figures, dict[str, VariableSpec]]:
    typed = {
        c: read_cells(table, c, rule, decimal) for c, rule in rules.items() if c in table.cells
    }
    columns = dict(located.rows.items()) | {ids[c]: table.cells[c] for c in dimensions}
    variables = {}
    for column, rule in rules.items():
        if column in typed:
            cells, variables[ids[column]] = typed[column]
            columns |= {ids[column]: cells.values, status_column(ids[column]): cells.statuses}
        if rule.parts:
            keys = {"ratio": [ids[part] for part in rule.parts], "scale": rule.scale}
            if column in typed:
                check_ratio(table, column, rule, {c: cells for c, (cells, _) in typed.items()})
                keys["column"] = column
            variables[ids[column]] = VariableSpec.model_validate(keys)
    shown = tuple(ids[column] for column in dimensions)
    return Figures(pd.DataFrame(columns), located.geographies, dimensions=shown), variables


def _carry(
    reconciler: Reconciler,
    figures: Figures,
    variables: dict[str, VariableSpec],
    texts: set[str],
    places: Places,
    allow_partial: bool,
) -> pd.DataFrame:
    ruled = {id: variable for id, variable in variables.items() if id not in texts}
    rows = reconciler.carry(figures, ruled, places.areas, allow_partial=allow_partial).rows
    if texts:  # With no weights to choose by, `last` keeps only what all parts agree on.
        unruled = {id: variables[id] for id in texts}
        agreed = Reconciler(reconciler.history).carry(figures, unruled, places.areas).rows
        rows = pd.concat([rows, agreed.drop(columns=rows.columns, errors="ignore")], axis=1)
    rank = pd.Series(places.names.index.get_indexer(rows["territory_id"]), name="rank")
    return pd.concat([rows, rank], axis=1).sort_values(["rank", "period"], ignore_index=True)


def _present(
    table: Table,
    rows: pd.DataFrame,
    places: Places,
    ids: dict[str, str],
    variables: dict[str, VariableSpec],
    has_periods: bool,
) -> pd.DataFrame:
    columns = list(places.names.take(rows["rank"]).reset_index(drop=True).items())
    if has_periods:
        columns.append(("anno", rows["period"].str[:4].astype("int64")))
        columns += [(PERIOD, rows["period"])] * bool((rows["period"].str.len() > 4).any())
    for header, id in ids.items():
        if id not in variables:
            columns.append((header, rows[id]))
            continue
        cells = rows[id].to_numpy(), rows[status_column(id)].to_numpy()
        columns += present_cells(header, *cells, variables[id]).items()
        if coverage_column(id) in rows:
            columns.append((coverage_column(header), rows[coverage_column(id)]))
    for name, count in Counter(name for name, _ in columns).items():
        if count > 1:
            raise FileError(
                f"{table.name}: the result has a column {name!r} of its own. Rename yours, or "
                f"leave it out with --rule '{name}=drop'."
            )
    return pd.DataFrame(dict(columns), copy=False)


def _describe(column: str, rule: Rule, variable: VariableSpec) -> dict[str, Any]:
    entry = codebook.describe_variable(column, variable) | {"rule": rule.name}
    return entry | ({"ratio": list(rule.parts)} if rule.parts else {})


def _explain_keys(
    keys: list[str],
    twins: list[str],
    year_column: str | None,
    located: Located,
    request: HarmonizeRequest,
) -> list[str]:
    dates = {label: str(found.on_date) for label, found in located.geographies.items()}
    whose = next(iter(dates.values()))
    if len(set(dates.values())) > 1:
        whose = ", ".join(f"{day} for {label}" for label, day in dates.items())
    period = f"the period is in {year_column!r}" if year_column else "there is no year column"
    fix = "" if request.source_geography else " If that is wrong, give --source-geography."
    notes = [
        f"The comune is in {' and '.join(map(repr, keys))}, and {period}.",
        f"The rows name the comuni of {whose}.{fix}",
    ]
    if twins := [column for column in twins if column != "denominazione"]:
        notes.append(f"codice_istat and denominazione also replace {', '.join(map(repr, twins))}.")
    return notes


def _explain_columns(dimensions: list[str], texts: list[str], stated: list[str]) -> list[str]:
    notes = []
    if found := [column for column in dimensions if column not in stated]:
        notes.append(f"A comune has a row for each {' and '.join(map(repr, found))}: kept as keys.")
    if texts:
        notes.append(f"Text is kept where all parts agree, in {', '.join(map(repr, texts))}.")
    return notes
