"""Gold's rules, on made-up hourly series."""

import numpy as np
import pytest

from mapslake.registry.telemetry import TagSpec
from mapslake.telemetry.read import read_moment, read_series
from mapslake.telemetry.rules import apply_rules
from mapslake.telemetry.series import FLAG_NAMES, HOUR_US, Flag, Series
from tests.support import query


def flag(values, hours=None, **rules):
    """Return each sample as its value if it is ok, and otherwise with its flag."""
    numbers = np.array(values, float)
    flags = np.where(np.isnan(numbers), Flag.missing, Flag.ok).astype(np.int8)
    series = Series(np.array(hours or range(len(values))) * HOUR_US, numbers, flags)
    series = apply_rules(TagSpec(**rules), series, np.zeros(len(values), int))
    return " ".join(
        f"{number:g}:{FLAG_NAMES[code]}".removesuffix(":ok").removeprefix("nan:")
        for number, code in zip(series.numbers, series.flags, strict=True)
    )


@pytest.mark.parametrize(
    ("readings", "consumption"),
    [
        ([100, 102.1, None, 107], "2.1 missing 4.9"),
        ([990, 998, 5, 9], "8 7:rollover 4"),
        ([400, 410, 2, 6], "10 replaced 4"),
        ([400, 410, 0, 0, 415], "10 backwards backwards 5"),
        ([400, 900, 405, 410], "backwards 5 5"),
        ([980, 990, 0, 995], "10 backwards 5"),
        ([3, 5, 0, 2, 4, 6], "2 replaced 2 2 2"),
    ],
)
def test_readings_become_consumption(readings, consumption):
    assert flag(readings, cumulative=True, rollover=1000) == f"first_reading {consumption}"


def test_a_spike_is_flagged_but_not_the_return_from_it():
    assert flag([1, 9, 1, 9, 1], max_change_per_hour=2) == "1 9:rate_of_change 1 9:rate_of_change 1"
    assert flag([1, 9], [0, 4], max_change_per_hour=2) == "1 9"


def test_gaps_stay_open_unless_short_and_asked_for():
    gappy = [0, None, 6, 9, None], [0, 1, 3, 9, 10]
    assert flag(*gappy, interval="1h") == "0 missing 6 9 missing"
    filled = "0 2:interpolated 4:interpolated 6 9 missing"
    assert flag(*gappy, interval="1h", interpolate="3h") == filled
    assert flag([0, None, 99], max=50, interpolate="3h") == "0 missing 99:bounds"


def test_a_new_serial_number_is_a_replaced_meter(make_feed):
    feed = make_feed("long: {tag: tag, value: m3, device: serial}\ntags: {a: {cumulative: true}}")
    head = "time,tag,serial,m3\n"
    feed.deliver(head + "2024-01-20,a,Z,100\n2024-01-21,a,Z,104\n2024-01-21,a,B,500\n")
    feed.deliver(head + "2024-01-22,a,,503\n2024-01-23,a,C,900\n2024-01-24,a,C,901\n")
    assert feed.gold()[1:] == [(4, "ok"), (3, "ok"), (None, "replaced"), (1, "ok")]


def test_a_serial_number_that_lost_its_zeros_is_counted_once(make_feed):
    feed = make_feed("long: {tag: tag, value: m3, device: serial}\ntags: {a: {cumulative: true}}")
    rows = enumerate(["007,100", "7,104", "7,109", "007,110"])
    feed.deliver("time,tag,serial,m3\n" + "".join(f"2024-01-2{n},a,{r}\n" for n, r in rows))
    assert feed.values() == [None, 4, 5, 1]


def test_a_months_consumption_is_its_closing_reading_less_its_opening_one(make_feed):
    feed = make_feed("tags: {a: {cumulative: true}}")
    feed.deliver("time,a\n2024-01-01,100\n2024-02-01,131\n2024-03-01,160\n")
    start, end = (read_moment(month, feed.spec) for month in ("2024-01", "2024-03"))
    steps = read_series(feed.lake.db, feed.spec, "test", "a", start=start, end=end, step="month")
    assert (steps["observed_at"][0], list(steps["value"])) == (start, [31, 29])


def test_meters_are_compared_with_their_zone(make_feed):
    feed = make_feed("tags: {a: {total_of: 'm*', max_loss: 30}, 'm*': }")
    rows = ["10,4,5", "10,6,6", "10,2,2", "10,2,", "10,11,"]
    feed.deliver("time,a,m1,m2\n" + "".join(f"2024-01-2{n},{r}\n" for n, r in enumerate(rows)))
    assert [f for _, f in feed.gold()] == ["ok", "zone_total", "zone_total", "ok", "zone_total"]
    feed.deliver("time,m1\n2024-01-21,4\n")
    assert feed.gold()[1] == (10, "ok")


def test_a_step_leaves_out_flagged_samples_and_says_so(make_feed):
    feed = make_feed("timezone: UTC\ntags: {a: {interval: 1h, max: 50}}")
    rows = {0: 1, 1: 3, 2: 5, 3: 99, 4: 7}
    feed.deliver("time,a\n" + "".join(f"2024-01-20 0{h}:00,{v}\n" for h, v in rows.items()))
    steps = read_series(feed.lake.db, feed.spec, "test", "a", step="2h")
    assert steps.to_numpy()[:, 1:].tolist() == [[2, "ok", 2], [5, "bounds", 1], [7, "missing", 1]]


def test_the_database_names_flags_as_the_code_does(lake):
    names = "SELECT silver.name_flag(n::smallint) FROM generate_series(0, %s) AS n ORDER BY n"
    assert [name for (name,) in query(lake, names, len(Flag))] == [*FLAG_NAMES, None]
