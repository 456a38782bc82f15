"""Homogeneous local systems, by the rules of the MAPS project. Comuni are named by position."""

from collections.abc import Mapping, Sequence

import numpy as np

from mapslake.marts.dls.country import Floats, Integers

NO_LEVEL = 7
Touching = Mapping[int, Sequence[int]]
"""For each centre, those that it touches, nearest first."""


def rank_centres(levels: Integers, population: Floats) -> Integers:
    """Return the centres in the order that breaks ties: level, population, code."""
    order = np.lexsort((-population, levels))
    return order[levels[order] < NO_LEVEL]


def form_systems(
    levels: Integers,
    population: Floats,
    nearest: Integers,
    touching: Touching,
    may_join: Mapping[int, Sequence[int]],
) -> Integers:
    """Return the head of each comune's system. `nearest` is the centre that it reaches soonest."""

    def weigh(centre: int) -> tuple[float, int]:
        return population[centre], -centre

    leaders = nearest.copy()
    for centre, others in touching.items():
        if allowed := [o for o in others if levels[o] in may_join.get(int(levels[centre]), ())]:
            leaders[centre] = max(allowed, key=lambda other: (-levels[other], weigh(other)))
    heads = _follow_chains(leaders)

    is_alone = np.bincount(heads, minlength=len(heads))[heads] == 1
    joins, claims = {}, {}
    # The most populous claimant comes last, and so wins.
    for lone in sorted((c for c in touching if is_alone[c] and levels[c] >= 4), key=weigh):
        for other in touching[lone]:
            if weigh(other) > weigh(lone):  # Levels 1 to 3 always are.
                joins[lone] = other
            elif heads[other] == other:
                claims[other] = lone
            else:
                continue
            break
    for centre, leader in (claims | joins).items():
        heads[centre] = leader
    return _follow_chains(heads)


def _follow_chains(leaders: Integers) -> Integers:
    """A centre only ever follows a more populous one, so every chain ends."""
    while (leaders[leaders] != leaders).any():
        leaders = leaders[leaders]
    return leaders
