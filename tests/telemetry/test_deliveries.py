"""Overlaps, certification, withdrawal, projects and the drop folder."""

import os
import shutil
from datetime import UTC, datetime

import pandas as pd
import psycopg
import pytest

from mapslake.bronze.drop import find_drop_folder
from mapslake.errors import MapslakeError
from mapslake.lake import open_lake, open_reader
from mapslake.pipeline.deliveries import apply_decision
from mapslake.research.telemetry import write_series
from mapslake.telemetry.decisions import certify_delivery, withdraw_delivery
from mapslake.telemetry.read import UnknownTagError, list_projects, read_series
from mapslake.telemetry.tokens import create_token, find_token_project, revoke_tokens
from mapslake.upkeep.rebuild import rebuild_lake
from tests.support import cli, query

FIRST = "time,a\n2024-01-20,1\n2024-01-21,2\n2024-01-22,3\n"
SECOND = "time,a\n2024-01-21,2\n2024-01-22,30\n2024-01-23,4\n"


def decide(feed, decision, position, **options):
    with apply_decision(feed.lake, feed.spec):
        decision(feed.lake, feed.spec, *feed.deliveries()[position], "Ada", **options)


def test_a_correction_keeps_what_it_replaces_and_withdrawal_brings_that_back(make_feed):
    feed = make_feed()
    for text in (FIRST, SECOND, SECOND):
        assert not feed.deliver(text)
    assert feed.values() == [1, 2, 30, 4]
    assert feed.deliveries("samples_new, samples_changed") == [(3, 0), (1, 1)]
    replaced = "SELECT value FROM silver.samples_history WHERE dataset = %s AND NOT is_current"
    assert sorted(query(feed.lake, replaced, feed.spec.id)) == [(2,), (3,)]
    assert cli(feed.lake.settings, "withdraw", feed.spec.id, *feed.deliveries()[1]).returncode == 0
    assert feed.values() == [1, 2, 3]
    with pytest.raises(MapslakeError, match="was withdrawn"):
        decide(feed, certify_delivery, 1)
    assert not feed.deliver(SECOND)
    assert feed.values() == [1, 2, 30, 4]


def test_a_later_blank_erases_a_value_only_if_its_delivery_supersedes(make_feed):
    feed = make_feed()
    feed.deliver(FIRST)
    assert not feed.deliver("time,a\n2024-01-21,\n2024-01-22,30\n2024-01-23,#N/A\n")
    assert feed.gold() == [(1, "ok"), (2, "ok"), (30, "ok"), (None, "missing")]
    silver = "SELECT value FROM silver.samples WHERE dataset = %s ORDER BY observed_at"
    assert query(feed.lake, silver, feed.spec.id) == [(1,), (2,), (30,), (None,)]
    assert feed.deliveries("samples_new, samples_changed")[1] == (1, 1)
    start = datetime(2024, 1, 20, 12, tzinfo=UTC)
    decide(feed, certify_delivery, 1, effective_from=start, supersedes=feed.deliveries()[0])
    assert feed.values() == [1, None, 30, None]


def test_withdrawing_an_earlier_delivery_leaves_what_a_later_one_repeats(make_feed):
    feed = make_feed()
    feed.deliver(FIRST)
    feed.deliver(SECOND)
    decide(feed, withdraw_delivery, 0)
    assert feed.values() == [2, 30, 4]
    decide(feed, withdraw_delivery, 1)
    assert feed.values() == []


def test_review_holds_a_delivery_and_a_rebuild_repeats_every_decision(make_feed, copy_lake):
    with copy_lake() as settings, open_lake(settings) as lake:
        feed = make_feed("tags: {a: }\ncertify: review", lake)
        for text in (FIRST, "time,a\n2024-01-20,8\n2024-01-23,9\n", SECOND, FIRST, "time,a\nx,1\n"):
            feed.deliver(text)
        assert feed.values() == []
        decide(feed, certify_delivery, 0)
        start = datetime(2024, 1, 21, 12, tzinfo=UTC)
        decide(feed, certify_delivery, 1, effective_from=start, supersedes=feed.deliveries()[0])
        decide(feed, certify_delivery, 2)
        decide(feed, withdraw_delivery, 2)
        assert feed.values() == [1, 2, 9]
        before = feed.gold(columns="*"), feed.deliveries("status, certified_at, supersedes")
        assert [row[0] for row in before[1][2:]] == ["withdrawn", "in review", "failed"]

        assert rebuild_lake(feed.lake.settings) == []
        assert (
            feed.gold(columns="*"),
            feed.deliveries("status, certified_at, supersedes"),
        ) == before


def test_a_new_rule_reflags_gold_and_a_dry_run_keeps_nothing(make_feed):
    feed = make_feed()
    feed.deliver(FIRST)
    feed.describe("tags: {a: {max: 2}, b: }")
    assert not feed.deliver(SECOND, is_dry=True)
    assert not feed.deliver()
    assert feed.gold() == [(1, "ok"), (2, "ok"), (3, "bounds")]


def test_projects_are_kept_apart(make_feed):
    feed = make_feed()
    feed.deliver(FIRST, project="north")
    feed.deliver(FIRST, project="south")
    feed.deliver("time,a,b\n2024-01-20,7,7\n", project="south")
    assert (feed.values("a", "north"), feed.values("a", "south")) == ([1, 2, 3], [7, 2, 3])
    assert "cannot name a project" in feed.deliver(FIRST, project="../x")
    with open_reader(feed.lake.settings) as db:
        assert list_projects(db, feed.spec.id) == ["north", "south"]
        with pytest.raises(UnknownTagError):
            read_series(db, feed.spec, "north", "b")
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            db.execute("TABLE private.project_tokens")


def test_a_token_names_one_project_and_is_not_stored(lake):
    north, south = create_token(lake.db, "north"), create_token(lake.db, "south")
    assert north not in str(query(lake, "TABLE private.project_tokens"))
    assert revoke_tokens(lake.db, "south") == 1
    assert [find_token_project(lake.db, t) for t in (north, south, "")] == ["north", None, None]


def test_the_drop_folder_is_emptied_into_bronze_once_it_is_quiet(make_feed):
    feed = make_feed()
    drop = find_drop_folder(feed.lake.settings, feed.spec)
    (drop / "north/week").mkdir(parents=True)
    for age, (name, text) in enumerate([("north/a.csv", SECOND), ("north/week/1.csv", FIRST)]):
        (drop / name).write_text(text)
        os.utime(drop / name, (1000 - age, 1000 - age))
    (drop / "north/week/2.csv").write_text("time,b\n2024-01-20,5\n")
    os.utime(drop / "north/week/2.csv", (1, 1))
    shutil.copy(drop / "north/a.csv", drop / "late.csv.part")
    assert not feed.deliver()
    assert feed.deliveries() == []
    assert not feed.deliver(is_forced=True)
    assert feed.deliveries("project, jsonb_array_length(files)") == [("north", 2), ("north", 1)]
    assert feed.values("a", "north") == [1, 2, 30, 4]
    assert sorted(path.name for path in drop.rglob("*")) == ["late.csv.part", "north"]


def test_a_reason_that_cannot_be_stored_leaves_no_record_to_stop_later_runs(make_feed):
    feed = make_feed()
    feed.deliver(FIRST)
    with pytest.raises(MapslakeError, match="control characters"):
        decide(feed, withdraw_delivery, 0, reason="wrong\0")
    assert not feed.deliver(SECOND)
    assert feed.values() == [1, 2, 30, 4]


def test_a_format_that_cannot_hold_telemetry_is_refused(tmp_path):
    with pytest.raises(MapslakeError, match=r"Write \.csv"):
        write_series(pd.DataFrame(), tmp_path / "flow.dta")
