"""Tells the user what a draft makes of its file."""

from collections.abc import Iterator

import pandas as pd

from mapslake.draft.spec import Draft
from mapslake.errors import FileError
from mapslake.parsed import ParsedBatch
from mapslake.registry.spec import DatasetSpec
from mapslake.territories.history import History

_SHOWN = 5


def list_obstacles(draft: Draft) -> list[str]:
    """Return what the user must settle before the file can load."""
    if not isinstance(draft.trial, ParsedBatch):
        return [str(draft.trial)] if isinstance(draft.trial, FileError) else []
    left_out, figures = draft.trial.left_out, draft.trial.figures
    obstacles = _quote_rows(left_out[left_out["outcome"] == "rejected"])
    repeats = figures[figures.duplicated(["territory_id", "period", *draft.spec.dimensions])]
    if len(repeats):
        row = repeats["row_number"].iloc[0]
        obstacles.append(f"Row {row} repeats a territory. See `rows` in the draft.")
    return obstacles


def describe_draft(history: History, draft: Draft) -> Iterator[str]:
    spec, parsed = draft.spec, draft.trial
    keys = ", ".join(f"{role} {h[0]!r}" for role, h in spec.territory.key_columns.items())
    sums = sum(variable.rule == "sum" for variable in spec.variables.values())
    yield f"Territory   {spec.territory.level}, by {keys or 'geometry'}"
    if spec.territory.covers:
        yield f"Covers      {', '.join(spec.territory.covers)}"
    if spec.dimensions:
        yield f"Dimensions  {', '.join(spec.dimensions)}"
    yield f"Variables   {len(spec.variables)}, of which {sums} with the rule sum"
    if not isinstance(parsed, ParsedBatch) or parsed.figures.empty:
        return
    periods, last = parsed.periods["period"], parsed.periods.iloc[-1]
    span = f"{periods.iloc[0]} to " * (len(periods) > 1) + last["period"]
    yield (
        f"Period      {span}, with {last['covered_count']:,} of the {last['expected_count']:,} "
        f"territories of {last['geography_date']}"
    )
    aside = parsed.left_out[parsed.left_out["outcome"] == "set_aside"]
    yield (
        f"Rows        {parsed.periods['first_row_count'].sum():,} load, {len(aside):,} set aside, "
        f"{parsed.count_left_out('rejected'):,} rejected"
    )
    yield from (f"            {line}" for line in _quote_rows(aside))
    yield f"\n{_show_figures(history, spec, parsed)}"


def _show_figures(history: History, spec: DatasetSpec, parsed: ParsedBatch) -> str:
    figures = parsed.figures.head(3)
    day = parsed.periods["geography_date"].iloc[-1]
    places = history.describe(pd.Index(figures["territory_id"]), day).set_axis(figures.index)
    shown = figures[["period", *spec.dimensions, *[v for v in spec.variables if v in figures][:3]]]
    return str(places.join(shown).to_string(index=False, na_rep="", float_format="{:.15g}".format))


def _quote_rows(rows: pd.DataFrame) -> list[str]:
    lines = [
        f"Row {row.row_number}: {row.reason}\n    {row.suggestion}".strip()
        for row in rows.head(_SHOWN).itertuples()
    ]
    return lines + [f"And {len(rows) - _SHOWN:,} more."] * (len(rows) > _SHOWN)
