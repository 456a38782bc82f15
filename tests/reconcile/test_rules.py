from datetime import date

import pandas as pd
import pytest

from mapslake.reconcile.areas import Areas
from mapslake.reconcile.carry import Reconciler
from mapslake.registry.variables import VariableSpec
from mapslake.statuses import Status
from tests.reconcile.histories import NORTH, SOUTH, carry, make_figures, make_history, make_snapshot

MERGER = make_history([1, 2, 3], [(2015, "merger", 1, 4), (2015, "merger", 2, 4)], southern=[3])
CHAIN = make_history(
    [1, 2, 3],
    [
        (2013, "merger", 1, 4),
        (2013, "merger", 2, 4),
        (2024, "merger", 3, 5),
        (2024, "merger", 4, 5),
    ],
)
INCORPORATION = make_history([1, 2], [(2020, "incorporation", 2, 1)])
SPLIT = make_history([1, 2, 3], [(2017, "split", 1, 4), (2017, "split", 2, 4)], southern=[3])
TWO_LIVES = make_history(
    [1], [(2001, "split", 1, 2), (2003, "incorporation", 2, 1), (2005, "split", 1, 2)]
)
POPULATION = [
    make_snapshot(2001, {1: 900, 2: 100, 3: 5}),
    make_snapshot(2011, {1: 100, 2: 300, 3: 5}),
]


def test_a_merged_comune_gets_the_sum():
    figures = make_figures(2010, x={1: 1, 2: 2, 3: 4})
    assert carry(MERGER, figures, 2025) == {4: (3, "merged"), 3: (4, "observed")}
    assert carry(MERGER, figures, 2014) == {n: (2 ** (n - 1), "observed") for n in (1, 2, 3)}
    assert carry(CHAIN, figures, 2025) == {5: (7, "merged")}


@pytest.mark.parametrize(
    "values", [{1: 1}, {1: 1, 2: Status.suppressed}, {1: 1, 2: Status.grouped}]
)
def test_a_missing_predecessor_never_gives_a_partial_sum(values):
    assert carry(MERGER, make_figures(2010, x=values), 2025) == {4: (None, "incomplete")}


def test_a_lone_cell_keeps_the_publishers_mark():
    figures = make_figures(2010, x={3: Status.suppressed})
    assert carry(MERGER, figures, 2025) == {3: (None, "suppressed")}


def test_only_events_after_the_geography_date_are_followed():
    assert carry(INCORPORATION, make_figures(2019, x={1: 10}), 2025) == {1: (None, "incomplete")}
    assert carry(INCORPORATION, make_figures(2021, x={1: 10}), 2025) == {1: (10, "observed")}


@pytest.mark.parametrize(
    ("rule", "weights", "expected"),
    [
        ("mean", POPULATION, (17.5, "merged")),
        ("mean", POPULATION[:1], (11, "merged")),
        ("mean", [POPULATION[0], make_snapshot(2014, {1: 50})], (11, "merged")),
        ("mean", [make_snapshot(2021, {4: 400})], (None, "incomplete")),
        ("last", POPULATION, (20, "merged")),
        ("last", [], (None, "incomplete")),
        ("none", POPULATION, (None, "incomplete")),
    ],
)
def test_weights_come_from_the_nearest_day_that_has_all_predecessors(rule, weights, expected):
    figures = make_figures(2010, x={1: 10, 2: 20, 3: 7})
    assert carry(MERGER, figures, 2025, rule=rule, weights=weights) == {
        4: expected,
        3: (7, "observed"),
    }


def test_predecessors_that_agree_need_no_weight():
    figures = make_figures(2010, x={1: "2A", 2: "2A"})
    assert carry(MERGER, figures, 2025, rule="last", type="string") == {4: ("2A", "merged")}


def test_a_ratio_is_of_the_sums():
    figures = make_figures(2010, a={1: 10, 2: 50, 3: 1}, b={1: 1, 2: 2, 3: 0})
    result = carry(MERGER, figures, 2025, rule="ratio", ratio=("a", "b"))
    assert result == {4: (20, "merged"), 3: (None, "incomplete")}


def test_donors_keep_the_published_figure_and_the_new_comune_is_empty():
    result = carry(SPLIT, make_figures(2011, x={1: 10, 2: 20}), 2025)
    assert result == {1: (10, "before_split"), 2: (20, "before_split"), 4: (None, "before_split")}


def test_a_row_for_a_comune_not_yet_split_off_is_kept_and_marked():
    figures = make_figures(2013, x={1: 10, 2: 20, 4: 8})
    assert carry(SPLIT, figures, 2025)[4] == (8, "before_split")
    assert carry(SPLIT, figures, 2025, level="provincia") == {NORTH: (38, "merged")}


def test_a_split_inside_a_province_leaves_it_exact():
    figures = make_figures(2011, x={1: 10, 2: 20, 3: 5})
    result = carry(SPLIT, figures, 2025, level="provincia")
    assert result == {NORTH: (30, "merged"), SOUTH: (5, "observed")}


def test_a_split_blank_does_not_make_a_later_merger_incomplete():
    changes = [(2005, "split", 1, 3), (2015, "merger", 2, 4), (2015, "merger", 3, 4)]
    result = carry(make_history([1, 2], changes), make_figures(2000, x={1: 10, 2: 20}), 2025)
    assert result == {1: (10, "before_split"), 4: (20, "before_split")}


def test_a_split_that_was_undone_cancels_out():
    assert carry(TWO_LIVES, make_figures(2000, x={1: 10}), 2004) == {1: (10, "observed")}
    both = make_figures(2002, x={1: 7, 2: 3})
    assert carry(TWO_LIVES, both, 2025) == {1: (7, "observed"), 2: (3, "observed")}
    assert carry(TWO_LIVES, both, 2004) == {1: (10, "merged")}


def test_an_earlier_target_is_not_served_by_inventing_figures():
    result = carry(MERGER, make_figures(2020, x={4: 3, 3: 4}), 2010)
    assert result == {1: (None, "incomplete"), 2: (None, "incomplete"), 3: (4, "observed")}
    assert carry(INCORPORATION, make_figures(2021, x={1: 10}), 2019)[1] == (None, "incomplete")


def test_an_earlier_target_is_served_where_that_is_exact():
    assert carry(TWO_LIVES, make_figures(2020, x={1: 7, 2: 3}), 2000) == {1: (10, "merged")}
    result = carry(MERGER, make_figures(2020, x={4: 3}), 2010, level="provincia")
    assert result == {NORTH: (3, "observed")}


def test_rows_that_are_off_the_files_date_still_arrive():
    assert carry(MERGER, make_figures(2010, x={4: 3}), 2025) == {4: (3, "observed")}
    assert carry(CHAIN, make_figures(2025, x={1: 1, 2: 2, 3: 4}), 2025) == {5: (7, "merged")}
    assert carry(CHAIN, make_figures(2025, x={1: 1, 3: 4}), 2025) == {5: (None, "incomplete")}


def test_a_partial_sum_says_how_much_of_the_population_it_covers():
    figures = make_figures(2011, x={1: 10, 2: Status.suppressed})
    areas = Areas.of_level(MERGER, "provincia", date(2025, 1, 1))
    reconciler = Reconciler(MERGER, lambda kind: POPULATION)
    variables = {"x": VariableSpec(rule="sum")}
    [row] = reconciler.carry(figures, variables, areas, allow_partial=True).rows.itertuples()
    assert (row.x, row.x_status, row.x_coverage_pct) == (10, Status.partial, 25)
    assert reconciler.carry(figures, variables, areas).withheld == {"x": 10}


def test_joining_tied_areas_makes_a_split_exact():
    figures, reconciler = make_figures(2011, x={1: 10, 2: 20, 3: 5}), Reconciler(SPLIT)
    areas = Areas.of_level(SPLIT, "comune", date(2025, 1, 1))
    joined, groups = areas.join(reconciler.find_ties(figures, areas))
    rows = reconciler.carry(figures, {"x": VariableSpec(rule="sum")}, joined).rows
    assert groups == [{1, 2, 4}]
    assert rows[["x", "x_status"]].to_numpy().tolist() == [
        [30, Status.merged],
        [5, Status.observed],
    ]


def test_a_province_of_another_date_is_never_dropped_from_a_sum():
    history, former = make_history([1, 2, 3], southern=[3]), 903
    ended = history.containments[:1].assign(container_id=former)
    history.containments = pd.concat([history.containments, ended])
    figures = make_figures(2020, "provincia", x={NORTH: 10, SOUTH: 20, former: 7})
    result = carry(history, figures, 2025, level="provincia")
    assert result == {NORTH: (None, "incomplete"), SOUTH: (20, "observed")}
