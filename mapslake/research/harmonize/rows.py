"""Places a user's rows, and accounts for each one that is not carried."""

from dataclasses import dataclass
from datetime import date
from typing import Any

import pandas as pd

from mapslake.errors import FileError
from mapslake.parse.readers import Table
from mapslake.periods import Period
from mapslake.reconcile.figures import Geography
from mapslake.registry.territory import TerritorySpec
from mapslake.territories.history import History
from mapslake.territories.resolve import resolve_rows
from mapslake.territories.resolve.matcher import load_matcher

MAX_PERIODS = 1000
_LISTED_ROWS = 100
_NO_FIGURE = r"|[.-]|0([.,]0+)?|na|nan|null|n\.d\."


@dataclass(frozen=True)
class Located:
    rows: pd.DataFrame
    """`territory_id` and `period` of the rows to carry, indexed like the table."""
    geographies: dict[str, Geography]
    left_out: list[dict[str, Any]]
    """`row`, `outcome` (rejected, set_aside or total) and `reason` of each other row."""


def locate_rows(
    history: History,
    table: Table,
    keys: dict[str, str],
    twins: list[str],
    labels: pd.Series | None,
    geography: date | None,
    figures: list[str],
) -> Located:
    """`figures` are the columns to carry. With no periods, a table is as recent as it can be."""
    texts = pd.DataFrame({role: table.cells[column] for role, column in keys.items()})
    names = [column for column in twins if table.cells[column].str.contains("[A-Za-z]{2}").any()]
    if names and "name" not in keys and (has_no_code := (texts == "").all(axis="columns")).any():
        # A row with no code may still say that it is a total, or name its comune.
        keys, texts["name"] = (
            keys | {"name": names[0]},
            table.cells[names[0]].where(has_no_code, ""),
        )
    spec = TerritorySpec.model_validate(keys)
    is_blank = pd.Series(labels is not None and bool(figures), texts.index)
    for column in figures:
        is_blank &= table.cells[column].str.fullmatch(_NO_FIGURE, case=False)
    labels = pd.Series(str(date.today()), texts.index) if labels is None else labels
    if labels.nunique() > MAX_PERIODS:
        raise FileError(f"{table.name} has over {MAX_PERIODS:,} periods. Split it by year.")
    geographies, parts = {}, []
    for label, group in texts.groupby(labels):
        if not label:
            reasons = [f"{text!r} has no period that can be read." for text in group.iloc[:, 0]]
            parts.append(pd.DataFrame({"outcome": "rejected", "reason": reasons}, group.index))
            continue
        period = Period.from_label(label)
        if padding := _find_padding(history, spec, group, is_blank[group.index], period):
            reason = f"It has no figure, and its comune did not exist throughout {label}."
            parts.append(pd.DataFrame({"outcome": "set_aside", "reason": reason}, padding))
        found = resolve_rows(history, spec, group.drop(padding), period, geography=geography)
        ids = found.rows.loc[found.rows["outcome"] == "loaded", "territory_id"]
        if len(ids):
            geographies[label] = Geography(found.geography_date, frozenset(ids.tolist()))
        parts.append(found.rows.assign(period=label))
    rows = pd.concat(parts).sort_index()
    is_loaded = rows["outcome"] == "loaded"
    others = [*rows.loc[~is_loaded, ["outcome", "reason"]].itertuples(), *table.left_out]
    left_out = [
        {"row": int(row), "outcome": outcome, "reason": _drop_advice(reason or "It is a total.")}
        for row, outcome, reason in sorted(others)
    ]
    if not geographies:
        raise FileError(f"{table.name}: no row names a comune. {left_out[0]['reason']}")
    loaded = rows.loc[is_loaded, ["territory_id", "period"]].astype({"territory_id": "int64"})
    return Located(loaded, geographies, left_out)


def _find_padding(
    history: History, spec: TerritorySpec, keys: pd.DataFrame, is_blank: pd.Series, period: Period
) -> list[int]:
    """Return the rows that only balance a panel, and would displace a related comune's figures."""
    if not is_blank.any():
        return []
    matcher = load_matcher(history, spec, False)
    timeline = matcher.timeline
    alive = timeline.list_in_force(period.start) & timeline.list_in_force(period.last_day)
    matched = pd.Series([matcher.match(key).ids for key in keys.to_dict("records")], keys.index)
    filled = frozenset().union(*matched[~is_blank])
    related = timeline.add_successors(filled).union(
        *(timeline.predecessors.get(id_, ()) for id_ in filled)
    )
    absent = related - filled - alive
    return [row for row, ids in matched[is_blank].items() if ids and ids <= absent]


def _drop_advice(reason: str) -> str:
    """A spec's corrections are of no use without a spec."""
    return reason.partition(" If the absorber's")[0]


def report_left_out(
    left_out: list[dict[str, Any]], outcomes: tuple[str, ...], why: str
) -> list[str]:
    rows = [row for row in left_out if row["outcome"] in outcomes]
    numbers: dict[str, list[int]] = {}
    for row in rows:
        numbers.setdefault(row["reason"], []).append(row["row"])
    lines = [
        f"  row {found[0]}{f' and {len(found) - 1:,} more' * (len(found) > 1)}: {reason}"
        for reason, found in numbers.items()
    ]
    if len(lines) > _LISTED_ROWS:
        lines[_LISTED_ROWS:] = ["  The codebook lists the rest, under left_out."]
    count = "1 row is" if len(rows) == 1 else f"{len(rows):,} rows are"
    return ["\n".join([f"{count} left out, {why}:", *lines])] if rows else []


def find_dimensions(
    table: Table, rows: pd.DataFrame, stated: list[str], texts: list[str], code_column: str
) -> list[str]:
    """Return the columns that tell a comune's rows apart: those stated, then text that does."""

    def group(columns: list[str]) -> pd.Series:
        keys = [rows["territory_id"], rows["period"], *(table.cells[c] for c in columns)]
        return rows.groupby(keys).ngroup()

    dimensions, groups = list(stated), group(stated)
    for column in texts:
        if not groups.is_unique and (finer := group([*dimensions, column])).max() > groups.max():
            dimensions, groups = [*dimensions, column], finer
    if not groups.is_unique:
        repeated = groups[groups.duplicated(keep=False)]
        first, second = repeated.index[repeated == repeated.iloc[0]][:2]
        raise FileError(
            f"{table.name}: rows {first} and {second} are duplicates, both for the comune "
            f"{table.cells.at[first, code_column]!r} ({len(repeated):,} rows are repeated in all). "
            "If a column tells them apart, name it with --year-column or --rule COLUMN=key. "
            "Otherwise add them up or remove one."
        )
    return dimensions
