"""The rows of a file, each to its territory or to a reason."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from itertools import islice

import numpy as np
import pandas as pd

from mapslake.periods import Period
from mapslake.registry.territory import TerritorySpec
from mapslake.territories.history import FIRST_DAY, History
from mapslake.territories.resolve import overlaps
from mapslake.territories.resolve.coverage import list_doubtful, list_expected
from mapslake.territories.resolve.match import Key, Match
from mapslake.territories.resolve.matcher import Matcher, load_matcher
from mapslake.territories.resolve.namesakes import settle_namesakes
from mapslake.territories.resolve.points import COAST_REACH_M, locate_points, move_ids
from mapslake.territories.resolve.suggestions import MAX_SUGGESTIONS, suggest_correction

_POINT = ["longitude", "latitude"]


@dataclass
class Resolution:
    rows: pd.DataFrame
    """Indexed like the keys.

    `outcome` is loaded, total, set_aside or rejected. `territory_id` (Int32) is the territory of
    a loaded row; for a total, the area totalled, or null for the whole file; for a row set aside,
    the province or region that it gives, if any. `reason` and `suggestion` are "" where there is
    none. `is_in_totals` is false for a set-aside row that repeats other rows' figures, such as a
    group of regions, and so must not be added to them when a printed total is checked.
    """
    geography_date: date
    expected_ids: pd.Index
    """The territories that the dataset claims to cover on that date."""


def resolve_rows(
    history: History,
    spec: TerritorySpec,
    keys: pd.DataFrame,
    period: Period,
    *,
    geography: date | None = None,
    is_list: bool = False,
) -> Resolution:
    """Resolve the rows of one period. `keys` has a column for each role that the file has."""
    positions, stated = {period: np.arange(len(keys))}, {period: geography}
    rows, places = resolve_periods(history, spec, keys, positions, stated, is_list=is_list)
    return Resolution(rows, *places[period])


def resolve_periods(
    history: History,
    spec: TerritorySpec,
    keys: pd.DataFrame,
    positions: Mapping[Period, np.ndarray],
    geographies: Mapping[Period, date | None],
    *,
    is_list: bool = False,
    adds_up: bool = False,
) -> tuple[pd.DataFrame, dict[Period, tuple[date, pd.Index]]]:
    """Resolve each period's rows, given by position. Return the parts of their `Resolution`s.

    Frames are built once for all periods, since a daily series has thousands.
    """
    matcher = load_matcher(history, spec, is_list)
    key_of, distinct = _factorize(keys[[role for role in spec.text_keys if role in keys]])
    match_of, days, doubtful = np.zeros(len(keys), int), {}, {}
    all_keys: list[Key] = []
    all_matches: list[Match] = []
    for period, own in positions.items():
        numbers, used = pd.factorize(key_of[own])
        texts = [distinct[number] for number in used]
        matches = [matcher.match(key) for key in texts]
        stated = geographies.get(period) or spec.geography
        if is_list:
            days[period] = stated or max(period.last_day, FIRST_DAY)
            matches = settle_namesakes(matcher, texts, matches, days[period])
            doubtful[period] = list_doubtful(matcher, texts, matches)
        else:
            matches, days[period] = _settle_table(matcher, texts, matches, period, stated, adds_up)
        match_of[own] = len(all_matches) + numbers
        all_keys += texts
        all_matches += matches

    rows = _tabulate(matcher, all_keys, all_matches).take(match_of).reset_index(drop=True)
    if spec.point and set(_POINT) <= set(keys):
        points = keys[_POINT].astype(float).reset_index(drop=True)
        parts = {period: rows.take(own) for period, own in positions.items()}
        for period, part in parts.items():
            _place_by_point(matcher, part, points.take(part.index), days[period])
        rows = pd.concat(parts.values()).sort_index()

    ids, is_loaded = rows["territory_id"].array.copy(), (rows["outcome"] == "loaded").to_numpy()
    places = {}
    for period, own in positions.items():
        loaded = frozenset(ids[own[is_loaded[own]]].unique().tolist())
        expected = list_expected(matcher, loaded, days[period])
        if is_list:
            moves = overlaps.map_list_to_successors(matcher, loaded, days[period])
            ids[own] = move_ids(pd.Series(ids[own]), moves).array
            expected = frozenset(moves.get(id_, id_) for id_ in expected) - doubtful[period]
        places[period] = days[period], pd.Index(sorted(expected), dtype=int)
    return rows.drop(columns="allowed_ids").assign(territory_id=ids).set_axis(keys.index), places


def _factorize(texts: pd.DataFrame) -> tuple[np.ndarray, list[Key]]:
    """Return each row's position among the distinct keys, and those keys."""
    roles = list(texts.columns)
    if not roles:
        return np.zeros(len(texts), dtype=int), [{}]
    texts = texts.fillna("")
    positions = texts.groupby(roles, sort=False).ngroup().to_numpy()
    first_rows = texts.take(np.unique(positions, return_index=True)[1])
    values = zip(*(first_rows[role].str.strip().tolist() for role in roles), strict=True)
    return positions, [dict(zip(roles, key, strict=True)) for key in values]


def _settle_table(
    matcher: Matcher,
    keys: list[Key],
    matches: list[Match],
    period: Period,
    stated: date | None,
    adds_up: bool,
) -> tuple[list[Match], date]:
    """Find the date of a file that has one figure per territory, and let no land count twice."""

    def find_date(matches: list[Match]) -> date:
        timeline = matcher.timeline
        candidates = {m.ids for m in matches if m.outcome == "loaded" and m.ids <= timeline.ids}
        return stated or timeline.infer_date(candidates, period.last_day)

    on_date = find_date(matches)
    settled = settle_namesakes(matcher, keys, matches, on_date)
    settled = overlaps.set_aside_parts(matcher, keys, settled, adds_up)
    if settled != matches:  # Rows that are set aside say nothing about the date of the others.
        on_date = find_date(settled)
    return overlaps.reject_absorbed(matcher, keys, settled, on_date), on_date


def _tabulate(matcher: Matcher, keys: list[Key], matches: list[Match]) -> pd.DataFrame:
    suggestions = [""] * len(matches)
    rejected = defaultdict(list)  # A key comes once for each period that has it.
    for place, match in enumerate(matches):
        if match.outcome == "rejected":
            rejected[tuple(keys[place].values())].append(place)
    for places in islice(rejected.values(), MAX_SUGGESTIONS):
        suggestion = suggest_correction(matcher, keys[places[0]])
        for place in places:
            suggestions[place] = suggestion
    return pd.DataFrame(
        {
            "territory_id": pd.array([match.territory_id for match in matches], dtype="Int32"),
            "outcome": pd.array([match.outcome for match in matches], dtype="str"),
            "reason": pd.array([match.reason for match in matches], dtype="str"),
            "suggestion": pd.array(suggestions, dtype="str"),
            "is_in_totals": np.array([match.is_in_totals for match in matches], dtype=bool),
            "allowed_ids": pd.Series([match.allowed_ids for match in matches], dtype=object),
        }
    )


def _place_by_point(
    matcher: Matcher, rows: pd.DataFrame, points: pd.DataFrame, on_date: date
) -> None:
    """Give rows that no code or name has placed the territory of their point."""
    points = points[rows["outcome"] == "rejected"].dropna()
    if points.empty:
        return
    found = locate_points(matcher.history, points, on_date)
    ids = found["territory_id"]
    if matcher.level != "comune":
        ids = ids.map(matcher.history.map_to_areas(matcher.level, on_date)).astype("Int32")
    allowed = rows.loc[points.index, "allowed_ids"]
    is_allowed = [a is None or id_ in a for id_, a in zip(ids.tolist(), allowed, strict=True)]
    placed = ids[ids.notna() & np.array(is_allowed)]
    rows.loc[placed.index, "territory_id"] = placed
    rows.loc[placed.index, ["outcome", "reason", "suggestion"]] = ["loaded", "", ""]

    left = points.drop(placed.index)
    columns = [matcher.spec.key_columns.get(role, (role,))[0] for role in _POINT]
    x, y = (left[role].astype("str") for role in _POINT)
    quoted = f"The point at {columns[0]} " + x + f", {columns[1]} " + y
    # A row that gives an Italian province is not abroad: its coordinates are wrong.
    is_abroad = (found["is_abroad"] & allowed.isna())[left.index]
    fault = pd.Series(f" is in no comune, nor within {COAST_REACH_M} m of the coast.", left.index)
    fault = fault.mask(ids.notna(), " does not settle it.").mask(is_abroad, " is abroad.")
    earlier = (rows.loc[left.index, "reason"] + " ").where(rows["suggestion"] != "", "")
    rows.loc[left.index, "reason"] = earlier.mask(is_abroad, "") + quoted + fault
    rows.loc[left.index[is_abroad], ["outcome", "suggestion"]] = ["set_aside", ""]
