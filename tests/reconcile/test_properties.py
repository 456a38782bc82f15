from dataclasses import replace
from datetime import date

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from mapslake.reconcile.areas import Areas
from mapslake.reconcile.carry import Reconciler
from mapslake.reconcile.figures import Figures
from mapslake.registry.variables import VariableSpec
from tests.reconcile.histories import carry, make_figures, make_history, make_snapshot

seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)


@st.composite
def histories(draw):
    """One change a year from 2001, and a whole number for each comune of some year."""
    living, ended, changes = list(range(1, 9)), [], []
    for year in range(2001, 2001 + draw(st.integers(1, 8))):
        first, second = draw(st.permutations(living))[:2]
        new, kind = (
            year - 1990,
            draw(st.sampled_from(["merger", "incorporation", "split", "return"])),
        )
        if kind == "return" and ended and ended[-1][1] in living:
            comune, holder = ended.pop()
            changes.append((year, "split", holder, comune))
            living.append(comune)
        elif kind in ("split", "return") or len(living) < 4:
            changes += [(year, "split", donor, new) for donor in (first, second)[: year % 2 + 1]]
            living.append(new)
        elif kind == "merger":
            changes += [(year, "merger", first, new), (year, "merger", second, new)]
            living = [c for c in living if c not in (first, second)] + [new]
        else:
            changes.append((year, "incorporation", first, second))
            living.remove(first)
            ended.append((first, second))
    history = make_history(range(1, 9), changes)
    start, middle, end = sorted(draw(st.lists(st.integers(2000, 2010), min_size=3, max_size=3)))
    roster = history.list_in_force("comune", date(start, 6, 30)).tolist()
    values = {comune: draw(st.integers(1, 1000)) for comune in roster}
    return history, values, start, middle, end


def filled(result):
    return {area: value for area, (value, _) in result.items() if value is not None}


@seeded
@given(histories())
def test_sum_conserves_the_total(case):
    history, values, start, _, end = case
    result = carry(history, make_figures(start, x=values), end)
    assert sum(filled(result).values()) == sum(values.values())
    assert set(result) == set(history.list_in_force("comune", date(end, 6, 30)))
    assert "incomplete" not in {status for _, status in result.values()}


@seeded
@given(histories())
def test_going_by_way_of_another_date_equals_going_directly(case):
    history, values, start, middle, end = case
    direct = carry(history, make_figures(start, x=values), end)
    halfway = carry(history, make_figures(start, x=values), middle)
    # A comune emptied by a split holds none of the total.
    restated = {area: value or 0 for area, (value, _) in halfway.items()}
    indirect = carry(history, make_figures(middle, x=restated), end)
    # Only a comune that ended and came back in between is beyond the reach of the detour.
    blurred = {area for area, (_, status) in indirect.items() if status == "before_split"}
    has_return = any(c.kind == "split" and c.successor_id in values for c in history.changes)
    if not (has_return and blurred):
        assert filled(direct) == {area: value for area, value in filled(indirect).items() if value}


@seeded
@given(histories())
def test_going_back_never_gives_more_than_the_total_or_a_wrong_figure(case):
    history, values, start, _, end = case
    forward = carry(history, make_figures(start, x=values), end)
    restated = {area: value or 0 for area, (value, _) in forward.items()}
    for area, value in filled(carry(history, make_figures(end, x=restated), start)).items():
        assert value == values[area]


@seeded
@given(histories(), st.randoms(use_true_random=False))
def test_a_mean_lies_between_its_inputs(case, random):
    history, values, start, _, end = case
    weights = [make_snapshot(start, {comune: random.randint(1, 9999) for comune in values})]
    means = filled(carry(history, make_figures(start, x=values), end, rule="mean", weights=weights))
    bits = {comune: 2**comune for comune in values}
    members = filled(carry(history, make_figures(start, x=bits), end))
    assert means.keys() == members.keys()
    for area, mean in means.items():
        inputs = [values[comune] for comune in values if int(members[area]) & bits[comune]]
        assert min(inputs) - 1e-9 <= mean <= max(inputs) + 1e-9


@settings(seeded, max_examples=15)
@given(histories(), st.sampled_from(["comune", "provincia"]), st.randoms(use_true_random=False))
def test_periods_carried_together_are_as_each_carried_alone(case, level, random):
    history, values, start, middle, _ = case
    weights = [
        replace(
            make_snapshot(start, {comune: random.randint(1, 9999) for comune in values}),
            reference_date=date(start, month, 15),
        )
        for month in (3, 9)
    ]
    figures = make_figures(start, x=values)
    days = [date(year, month, 1) for year in (start, start + 1) for month in (2, 5, 8, 11)]
    places = {str(day): replace(figures.geographies[str(start)], on_date=day) for day in days}
    areas = Areas.of_level(history, level, date(middle, 6, 30))

    def carry_periods(*periods):
        rows = pd.concat(figures.rows.assign(period=period) for period in periods)
        some = Figures(rows, {period: places[period] for period in periods})
        reconciler = Reconciler(history, lambda kind: weights)
        return reconciler.carry(some, {"x": VariableSpec(rule="mean")}, areas).rows

    together, alone = (
        rows.sort_values(["period", "territory_id"], ignore_index=True)
        for rows in (carry_periods(*places), pd.concat(map(carry_periods, places)))
    )
    pd.testing.assert_frame_equal(together, alone)
