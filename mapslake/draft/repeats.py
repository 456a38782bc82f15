"""Works out why a territory has several rows: dimensions, parts of it, or facilities."""

import re
from collections.abc import Iterable

import pandas as pd

from mapslake.draft.columns import Column
from mapslake.draft.text import Content, Noted
from mapslake.parse.infer.headers import ADDRESS, LATITUDE, mentions, name_variable
from mapslake.parse.infer.rules import is_count

_MAX_VALUES = 150
_TOTAL = re.compile(r"(?i)_?t|tot|tot\.|total[ei]?|all|tutt[ei]( .*)?|complesso|maschi e femmine")
# ISTAT's service has no one code for a total.
_SDMX_TOTALS = {"SEX": "9", "SESSO": "9", "SEXISTAT1": "9"}


def has_sites(cells: pd.DataFrame, groups: pd.Series) -> bool:
    """Say whether the rows of one territory are at different addresses."""
    sites = [cells[header] for header in cells if mentions(header, f"{ADDRESS}|{LATITUDE}")]
    return _count_rows(groups, sites) > groups.nunique()


def find_dimensions(cells: pd.DataFrame, groups: pd.Series, columns: list[Column]) -> list[str]:
    """Return the fewest columns whose values recur across territories and tell their rows apart."""
    candidates = []
    for column in sorted(columns, key=lambda c: c.values is not None):
        texts = cells[column.header]
        is_figure = column.values is not None and is_count(column.header)
        if not is_figure and column.keys["type"] != "float" and 1 < texts.nunique() <= _MAX_VALUES:
            holders = groups.groupby(texts).nunique()
            is_recurrent = holders.median() >= min(max(2, groups.nunique() / 2), groups.nunique())
            if (
                is_recurrent
                and "" not in holders
                and _count_rows(groups, [texts]) > groups.nunique()
            ):
                candidates.append(texts)
    if _count_rows(groups, candidates) < len(groups):
        return []
    for texts in candidates[::-1]:
        others = [other for other in candidates if other is not texts]
        candidates = others if _count_rows(groups, others) == len(groups) else candidates
    return [str(texts.name) for texts in candidates]


def write_dimensions(cells: pd.DataFrame, headers: Iterable[str]) -> dict[str, Noted]:
    dimensions: dict[str, Noted] = {}
    for header in headers:
        total = find_total(header, cells[header].unique())
        note = "" if total else "Name the value, if any, that stands for all the others."
        dimensions[name_variable(header, dimensions)] = Noted(
            {"column": header, "total": total}, note
        )
    return dimensions


def find_total(header: str, values: Iterable[str]) -> str | None:
    """Return the one value of a dimension that stands for all the others."""
    codes = {value: value.partition(":")[0] for value in values}
    totals = [value for value, code in codes.items() if _TOTAL.fullmatch(code)]
    if not totals and header.isupper():
        own = _SDMX_TOTALS.get(header.partition(":")[0], "99")
        totals = [value for value, code in codes.items() if code == own]
    return totals[0] if len(totals) == 1 else None


def combine_rows(
    cells: pd.DataFrame, groups: pd.Series, labels: list[str], variables: dict[str, Noted]
) -> Content:
    """Return `rows` and `variables` for rows that no dimension tells apart.

    `labels` are the columns that hold no figures.
    """
    repeated = groups.duplicated(keep=False)
    twins = cells[labels].assign(_group=groups).duplicated()
    is_list = has_sites(cells, groups)
    has_sums = any(variable.value.get("rule") == "sum" for variable in variables.values())
    if twins.any() and not is_list:
        note = (
            f"Decide: row {twins.idxmax()} repeats the territory of an earlier one, and nothing "
            "tells them apart. Correct the file, or switch this on if such rows add up."
        )
        return {"rows": Noted("parts", note, is_off=True), "variables": variables}
    kept = {}
    for name, variable in variables.items():
        texts = cells.get(variable.value["column"])
        if texts is not None and texts[repeated].groupby(groups).nunique().max() == 1:
            kept[name] = Noted(variable.value | {"aggregate": "same"}, variable.note)
        elif variable.value.get("rule") == "sum":
            kept[name] = variable
        else:
            kept[name] = Noted(variable.value, "differs between rows: needs an `aggregate`", True)
    if (
        has_sums
        and not is_list
        and (repeated.mean() < 0.2 or any(mentions(h, "cap|sezione") for h in labels))
    ):
        note = "Some territories have several rows, which are added up. Check that they are parts."
        return {"rows": Noted("parts", note), "variables": kept}
    note = (
        "Each row is taken as one facility. Say complete_list if no row means that there is none."
    )
    return {"rows": Noted("list", note), "variables": count_rows(kept) | kept}


def count_rows(taken: Iterable[str]) -> dict[str, Noted]:
    keys = {"aggregate": "count", "type": "integer", "rule": "sum"}
    return {name_variable("numero", list(taken)): Noted(keys, "How many rows a territory has")}


def _count_rows(groups: pd.Series, columns: list[pd.Series]) -> int:
    return int(groups.groupby([groups, *columns]).ngroups)
