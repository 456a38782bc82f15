"""Each comune's level, scores and system."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from mapslake.errors import MapslakeError
from mapslake.marts.dls.country import Country, Integers
from mapslake.marts.dls.systems import NO_LEVEL, Touching, form_systems, rank_centres
from mapslake.marts.dls.travel import Drives, TravelTimes
from mapslake.marts.method import Levels, Method

_POPULATION, _POLES = "comuni_popolazione.popolazione", "dpcoe_aree_interne.classe"


def compute_attractors(
    country: Country, times: TravelTimes, method: Method
) -> Iterator[pd.DataFrame]:
    """Yield the rows of `private.computed_attractors`."""
    figures = pd.DataFrame({name: country.read_numbers(name) for name in method.variables})
    classes = country.read_text(_POLES).fillna(country.read_text("istat_aree_interne.classe"))
    figures[_POLES] = (classes == "A").astype(float).where(classes.notna()).to_numpy()
    figures[_POPULATION] = country.population
    levels, population = _assign_levels(figures, method), np.nan_to_num(country.population)
    centres = rank_centres(levels, population)
    if not len(centres):
        raise MapslakeError("no comune is a centre. Lower the thresholds in include/dls.yaml")
    drives = times.drive(np.arange(len(country)), centres)
    touching = _find_touching(country, centres, drives, method.levels)
    nearest = _find_nearest(country, times, centres, drives)
    heads = form_systems(
        levels, population, nearest["centre"].to_numpy(), touching, method.levels.may_join
    )
    codes, names = country.codes.to_numpy(), figures.columns.to_numpy()
    yield pd.DataFrame(
        {
            "codice_istat": codes,
            "level": pd.Series(levels, dtype="Int64").mask(levels == NO_LEVEL),
            "label": pd.Series(levels).map(method.labels).fillna("rural"),
            **_score(figures, method),
            **nearest,
            "centre": codes[nearest["centre"]],
            "head": codes[heads],
            "is_distant": ~(nearest["minutes"] <= method.levels.distant_minutes),
            "unknown": ["{" + ",".join(names[row]) + "}" for row in figures.isna().to_numpy()],
        }
    )


def _assign_levels(figures: pd.DataFrame, method: Method) -> Integers:
    lacking = sum(~(figures[list(any_of)] > 0).any(axis=1) for any_of in method.services.values())
    rules = [figures[_POPULATION] >= least for least in method.levels.residents]
    rules += [figures[_POLES] == 1, lacking == 0, lacking == 1]
    return np.select(rules, list(range(1, NO_LEVEL)), NO_LEVEL)


def _score(figures: pd.DataFrame, method: Method) -> pd.DataFrame:
    """A count scores the share of comuni, among those with any, that have no more than it."""
    ranks = (100 * figures[figures > 0].rank(method="max", pct=True)).mask(figures <= 0, 0)
    scores = pd.DataFrame({name: _average(ranks, s.variables) for name, s in method.scores.items()})
    return scores.assign(total=_average(scores, {n: s.weight for n, s in method.scores.items()}))


def _average(table: pd.DataFrame, weights: Mapping[str, float]) -> pd.Series:
    """An empty cell stays out of the mean."""
    columns, by = table[list(weights)], pd.Series(weights)
    return (columns * by).sum(axis=1, min_count=1) / (columns.notna() * by).sum(axis=1)


def _find_touching(country: Country, centres: Integers, drives: Drives, rules: Levels) -> Touching:
    first, second = country.neighbours[:, np.isin(country.neighbours, centres).all(axis=0)]
    ranks = pd.Index(centres).get_indexer(second)
    minutes = drives.minutes[first, ranks]
    does_touch = country.measure_border_pct(first, second) > rules.shared_border_pct
    does_touch &= minutes < rules.joining_minutes
    touching = defaultdict(list)
    for pair in np.lexsort((ranks, minutes)):
        if does_touch[pair]:
            touching[int(first[pair])].append(int(second[pair]))
    return touching


def _find_nearest(
    country: Country, times: TravelTimes, centres: Integers, drives: Drives
) -> pd.DataFrame:
    """With no road to a centre, an island goes to the nearest as the crow flies, with no time."""
    minutes, is_measured = drives
    everywhere = np.arange(len(country))
    is_unlisted = np.isinf(minutes).all(axis=1) & is_measured.any(axis=1)
    if is_unlisted.any():
        minutes[is_unlisted] = times.estimate(everywhere[is_unlisted], centres)
        is_measured[is_unlisted] = False
    choices = minutes.argmin(axis=1)
    choices[centres] = np.arange(len(centres))
    least = minutes[everywhere, choices]
    islands = everywhere[np.isinf(least)]
    choices[islands] = country.measure_km(islands[:, None], centres[None, :]).argmin(axis=1)
    return pd.DataFrame(
        {
            "centre": centres[choices],
            "minutes": np.where(np.isinf(least), np.nan, least),
            "time_source": np.where(is_measured[everywhere, choices], "matrix", "estimate"),
        }
    )
