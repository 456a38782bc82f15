"""Gives each of a user's columns its rule, and types its cells."""

import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mapslake.errors import FileError, MapslakeError
from mapslake.parse.infer.headers import is_identifier, mentions
from mapslake.parse.infer.rules import suggest_rule
from mapslake.parse.numbers import MAX_EXACT_INTEGER, AmbiguousError, read_numbers
from mapslake.parse.readers import Table
from mapslake.parse.values import read_values
from mapslake.reconcile.rules import Cells, divide
from mapslake.registry.variables import VariableSpec
from mapslake.research.harmonize.columns import explain_ambiguity, require_column
from mapslake.research.request import require_among
from mapslake.statuses import Status, status_column

ANY_NUMBERS = "*"
CHOICES = ("sum", "mean", "mean_area", "last", "none", "ratio:a/b", "key", "drop")
_KEYS = r"^(sesso|sex|eta|age|mese|month)$"


@dataclass(frozen=True)
class Rule:
    name: str
    """One of CHOICES, `ratio`, or `same` for text that is kept where all parts agree."""
    parts: tuple[str, ...] = ()
    scale: float = 1


def read_rules(table: Table, given: Mapping[str, str]) -> dict[str, Rule]:
    """Return the rules by column. A ratio may make a new column, and its parts are sums."""
    rules = {}
    for header, text in given.items():
        name, _, formula = text.strip().partition(":")
        if name.lower() == "ratio":
            rules[table.find_column(header) or header] = _read_ratio(table, header, formula)
            continue
        require_among("rule", text.strip().lower(), CHOICES)
        is_any = header == ANY_NUMBERS
        rules[header if is_any else require_column(table, header)] = Rule(name.lower())
    for column, rule in list(rules.items()):
        for part in rule.parts:
            if rules.setdefault(part, Rule("sum")).name != "sum":
                raise MapslakeError(f"The ratio {column!r} needs {part!r} to have the rule sum.")
    return rules


def _read_ratio(table: Table, header: str, formula: str) -> Rule:
    scaled = re.fullmatch(r"(.*)\*\s*(\d+(?:\.\d+)?)\s*", formula)
    formula, scale = (scaled[1], float(scaled[2])) if scaled else (formula, 1)
    # A header may itself have a slash.
    splits = [(formula[: m.start()], formula[m.end() :]) for m in re.finditer("/", formula)]
    if not splits or header == ANY_NUMBERS:
        raise MapslakeError(f"Write the ratio {header!r} as ratio:a/b, or ratio:a/b*100.")
    parts = next((split for split in splits if all(map(table.find_column, split))), splits[0])
    return Rule("ratio", tuple(require_column(table, part) for part in parts), scale)


def complete_rules(table: Table, given: dict[str, Rule], columns: list[str]) -> dict[str, Rule]:
    """Return a rule for each of these columns, and for new ratios. No number's rule is guessed."""
    numeric = [c for c in columns if c not in given and is_numeric(table, c)]
    if numeric and ANY_NUMBERS not in given:
        options = " ".join(
            f"--rule {shlex.quote(f'{c}={_suggest(table.cells[c])}')}" for c in numeric
        )
        raise MapslakeError(
            f"{table.name}: say what a merged comune gets in {', '.join(map(repr, numeric))}. "
            f"As a guess: {options}\nCounts and amounts take sum; averages and "
            "rates take mean, or ratio:a/b, which is exact. The others are mean_area, last, none, "
            "key and drop. --rule '*=sum' covers every numeric column that has no rule of its own."
        )
    rules = {c: given[ANY_NUMBERS] if c in numeric else given.get(c, Rule("same")) for c in columns}
    return rules | {c: rule for c, rule in given.items() if rule.parts and c not in rules}


def list_figures(table: Table, given: dict[str, Rule], keys: set[str | None]) -> list[str]:
    """Return the columns that a rule carries."""
    others = given.get(ANY_NUMBERS, Rule("drop"))
    return [
        column
        for column in table.cells
        if column not in keys and given.get(column, others).name not in ("key", "drop")
        if column in given or is_numeric(table, column)
    ]


def _suggest(texts: pd.Series) -> str:
    header = str(texts.name)
    if is_identifier(header) or mentions(header, _KEYS):
        return "drop" if is_identifier(header) else "key"
    readings = (read_numbers(texts, decimal=mark) for mark in ",.")
    suggestion = suggest_rule(header, max(readings, key=lambda read: np.isfinite(read).sum()))
    return "sum" if suggestion.rule == "sum" else suggestion.likely


def is_numeric(table: Table, column: str) -> bool:
    """It has as many numbers as words, blanks and marks aside, and no run of zero-padded codes."""
    texts = table.cells[column]
    if not texts.str.contains(r"\d").any() or texts.str.fullmatch(r"0\d+").mean() > 0.05:
        return False
    readings = (read_values(texts, VariableSpec(decimal=mark)) for mark in (",", "."))
    return any(np.isfinite(r.values).sum() >= max(len(r.problems), 1) for r in readings)


def read_cells(
    table: Table, column: str, rule: Rule, decimal: str | None
) -> tuple[Cells, VariableSpec]:
    """Type a column. A `_status` column beside it, as in an extract, goes on saying why."""
    texts = table.cells[column]
    is_text = rule.name == "same" or (
        rule.name in ("last", "none") and not is_numeric(table, column)
    )
    if is_text:
        spec = VariableSpec(type="string", rule="none" if rule.name == "none" else "last")
        values = texts.mask(texts == "").to_numpy(object)
        statuses = np.where(texts == "", Status.incomplete, Status.observed).astype(np.int8)
    else:
        keys = {"rule": "none" if rule.parts else rule.name, "decimal": decimal}
        spec = VariableSpec.model_validate({key: value for key, value in keys.items() if value})
        values, statuses = _read_numbers(table, column, spec)
        known = values[~np.isnan(values)]
        if (known == known.round()).all() and np.abs(known).sum() <= MAX_EXACT_INTEGER:
            spec = spec.model_copy(update={"type": "integer"})
    if has_statuses(table, column):
        marks = table.cells[status_column(column)].map(Status.__members__).to_numpy(np.int8)
        statuses = np.where(statuses == Status.observed, marks, np.maximum(marks, Status.grouped))
        is_unexplained = pd.isna(values) & (marks < Status.grouped)
        statuses = np.where(is_unexplained, Status.incomplete, statuses).astype(np.int8)
    return Cells(values, statuses), spec


def has_statuses(table: Table, column: str) -> bool:
    marks = table.cells.get(status_column(column))
    return marks is not None and bool(marks.isin(Status.__members__).all())


def _read_numbers(table: Table, column: str, spec: VariableSpec) -> tuple[np.ndarray, np.ndarray]:
    try:
        typed = read_values(table.cells[column], spec, table.is_native(column).to_numpy())
    except AmbiguousError as error:
        fix = "Give `--decimal ,` (as in 1.234,5) or `--decimal .` (as in 1,234.5)."
        raise explain_ambiguity(table, column, error, fix) from None
    for position, problem in typed.problems.items():
        raise FileError(
            f"{table.name}, row {table.cells.index[position]}, column {column!r}: {problem} "
            f"({len(typed.problems):,} such cells). Correct it, or leave it empty."
        )
    return typed.values, typed.statuses


def check_ratio(table: Table, column: str, rule: Rule, cells: Mapping[str, Cells]) -> None:
    """Merged comuni get the quotient and the others keep their cell, so both need one unit."""
    above, below = (cells[part].values for part in rule.parts)
    factors = divide(cells[column].values, divide(above, below))
    factors = factors[np.isfinite(factors) & (factors != 0)]
    if len(factors) and not 0.9 < (factor := float(np.median(factors))) / rule.scale < 1.1:
        formula = "/".join(rule.parts)
        raise MapslakeError(
            f"{table.name}: {column!r} is about {factor:.3g} times {formula}, not {rule.scale:g}. "
            f"Check the two columns, or give the factor, as in ratio:{formula}*100."
        )
