"""Turns typed columns into a spec's variables."""

import re
from collections import defaultdict
from collections.abc import Collection

import pandas as pd

from mapslake.draft.columns import Column
from mapslake.draft.places import Places
from mapslake.draft.text import Noted
from mapslake.parse.infer.headers import name_variable
from mapslake.parse.infer.rules import Suggestion, suggest_rules
from mapslake.registry.shaping import PLACEHOLDER

MAX_VARIABLES = 700


def write_variables(
    columns: list[Column], templates: dict[str, str], places: Places, taken: Collection[str]
) -> dict[str, Noted]:
    """Make a variable of each column, or of the columns that differ only by their year."""
    groups = defaultdict(list)
    for column in columns:
        groups[templates.get(column.header) or quote_header(column.header)].append(column)
    numbers = pd.DataFrame({h: g[-1].values for h, g in groups.items() if g[-1].values is not None})
    totals = numbers.reindex([places.total_row]).iloc[0].dropna().to_dict()
    rules = suggest_rules(numbers.reindex(places.counted_rows), totals)
    variables: dict[str, Noted] = {}
    for header, group in groups.items():
        name = name_variable(PLACEHOLDER.sub("", header), [*taken, *variables])
        variables[name] = _write_variable(header, group, rules.get(header))
        variables[name].is_off = len(variables) > MAX_VARIABLES
    return variables


def quote_header(header: str) -> str:
    """Braces would be a placeholder, and a header matches whatever its punctuation."""
    return re.sub(PLACEHOLDER, r"(\1)", header)


def _write_variable(header: str, group: list[Column], suggestion: Suggestion | None) -> Noted:
    keys = {"column": header} | {key: value for c in group for key, value in c.keys.items()}
    notes = list(dict.fromkeys(note for column in group for note in column.notes))
    types = {column.keys["type"] for column in group}
    if len(types) > 1:
        keys["type"] = "float" if types <= {"integer", "float"} else "string"
    if keys["type"] not in ("integer", "float"):
        return Noted(keys, "; ".join(notes))
    if suggestion and suggestion.rule == "none":
        notes.append(suggestion.reason)
    return Noted(keys | {"rule": suggestion.rule if suggestion else "none"}, "; ".join(notes))
