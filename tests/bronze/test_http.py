import io
import logging
import sys
from contextlib import suppress
from dataclasses import replace

import pytest

from mapslake.bronze import client, hosts, transfer
from mapslake.bronze.download import download_batches
from mapslake.errors import TransientError
from mapslake.lake import open_lake

CSV = b"codice;valore;nota\n001001;5;a\n001002;7;b\n"
PAGE = b"<html><title>Portale</title><table><tr><td>Riprova</td></tr></table></html>"


@pytest.fixture(autouse=True)
def no_backoff(monkeypatch):
    monkeypatch.setattr(client.RETRY, "backoff_factor", 0)


@pytest.fixture
def run(lake, site, make_spec):
    def run(path="/t.csv", frequency="irregular", is_forced=False, **keys):
        spec = make_spec({"url": site.url + path, **keys}, frequency=frequency)
        return download_batches(lake, spec, is_forced=is_forced)

    return run


def test_unchanged_file_is_not_sent_again(lake, site, run):
    def serve(request):
        if request.headers["If-None-Match"] == '"1"':
            return request.reply(status=304)
        return request.reply(CSV, ETag='"1"')

    site.routes["/t.csv"] = serve
    [batch] = run().batches
    again = run()
    assert (again.batches, again.failures) == ([], [])
    (lake.storage / batch.files[0].path).unlink()
    run()
    assert [r.headers["If-None-Match"] for r in site.requests] == [None, '"1"', None]
    assert (lake.storage / batch.files[0].path).read_bytes() == CSV


def test_one_changed_part_makes_a_whole_new_batch(lake, site, run):
    date = "Mon, 01 Jan 2024 00:00:00 GMT"
    site.routes["/a.csv"] = lambda r: r.reply(
        *((b"", 304) if r.headers["If-Modified-Since"] == date else (CSV,)), Last_Modified=date
    )
    site.routes["/b.csv"] = CSV + b"1;1;1\n"
    [first] = run("/{part}.csv", parts=["a", "b"]).batches
    site.routes["/b.csv"] = CSV + b"2;2;2\n"
    [second] = run("/{part}.csv", parts=["a", "b"]).batches
    assert site.requests[2].headers["If-Modified-Since"] == date
    assert [old == new for old, new in zip(first.files, second.files, strict=True)] == [True, False]


def test_yearly_source_without_a_signal_rests(lake, site, run):
    site.routes["/t.csv"] = CSV
    run(frequency="annual"), run(frequency="annual")
    assert len(site.requests) == 1
    run(frequency="annual", is_forced=True)
    lake.db.execute("UPDATE private.source_checks SET checked_at = now() - interval '31 days'")
    run(frequency="annual")
    assert len(site.requests) == 3


@pytest.mark.parametrize(
    ("route", "words", "is_transient"),
    [
        (lambda r: r.reply(CSV, Content_Length=999), "cut short", True),
        (lambda r: r.reply(CSV[:-4], Content_Length=None), "cut short", True),
        (b"PK\x03\x04 half a zip", "cut short", True),
        (b'{"resultset": [{"a": 1', "cut short", True),
        (PAGE, "is a web page ('Portale')", False),
        (b'{"resultset":[{"ERRCODE":"E1"}]}', "ERRCODE", False),
        (b'{"message":"Report non valido"}', "Report non valido", False),
        (b"Servizio non disponibile\n", "one line", False),
        (b"", "empty", False),
        (None, "404", False),
        (lambda r: r.reply(status=403), "403", False),
        (lambda r: r.reply(CSV, 206), "206", False),
        (lambda r: r.reply(status=500), "500", True),
        (lambda r: r.reply(status=429), "429", True),
        (lambda r: r.reply(status=302, Location="/t.csv"), "redirects more", False),
        (lambda r: r.reply(status=302, Location="ftp://127.0.0.1/t.csv"), "http(s)", False),
        (CSV * 100, "limit of 0.001 MB", False),
        (lambda r: r.reply(CSV * 100, Content_Length=None), "limit of 0.001 MB", False),
    ],
)
def test_bad_reply_is_logged_and_never_an_edition(lake, site, run, route, words, is_transient):
    site.routes["/t.csv"] = route
    downloads = run(max_size_mb=0.001)
    [failure] = downloads.failures
    assert words in str(failure)
    assert isinstance(failure, TransientError) == is_transient
    assert downloads.batches == []
    rows = lake.db.execute("SELECT status, error_message FROM bronze.ingestion_log").fetchall()
    assert rows == [("failed", str(failure))]


def test_page_with_a_new_session_token_is_not_new(site, run):
    counts = []
    for token, figure in [(1, 5), (2, 5), (2, 6)]:
        page = f'<html><input type="hidden" value="{token}"><table><td>{figure}</table></html>'
        site.routes["/t"] = page.encode()
        counts.append(len(run("/t", html=True).batches))
    assert counts == [1, 0, 1]
    site.routes["/t"] = PAGE.replace(b"Portale", b"Sito in manutenzione")
    assert "error page" in str(run("/t", html=True).failures[0])


def test_open_years_may_be_missing_until_they_have_been_seen(site, run):
    [failure] = run("/{year}.csv", years="2023-").failures
    assert "none of the dataset's files" in str(failure)
    site.routes |= {"/2023.csv": CSV, "/2024.csv": CSV * 2, "/2025.csv": PAGE}
    site.routes["/2026.csv"] = CSV * 2  # A server that falls back on its latest year.
    downloads = run("/{year}.csv", years="2023-")
    assert ([batch.year for batch in downloads.batches], downloads.failures) == ([2023, 2024], [])
    site.routes["/2024.csv"] = PAGE
    [failure] = run("/{year}.csv", years="2023-").failures
    assert str(failure).startswith("acme_sample 2024: ")


@pytest.mark.parametrize(
    "start", [None, b"HTTP/1.0 200 OK\r\nX-Slow: ", b"HTTP/1.0 200 OK\r\n\r\n"]
)
def test_host_that_hangs_or_drips_is_waited_for_once(lake, site, make_spec, monkeypatch, start):
    def drip(request):
        with suppress(OSError):
            request.wfile.write(start or b"")
            while not site.closing.wait(0.02):
                request.wfile.write(b"x" if start else b"")

    monkeypatch.setattr(transfer, "DEADLINE_FACTOR", 2)
    site.routes["/t"] = drip
    lake = replace(lake, settings=replace(lake.settings, timeout_s=0.4))
    spec = make_spec({"url": site.url + "/t?anno={year}", "years": "2000-"})
    [failure] = download_batches(lake, spec).failures
    assert isinstance(failure, TransientError)
    assert "timed out" in str(failure)
    assert len(site.requests) == 1


def test_passing_fault_is_retried_unless_the_host_has_a_rate_limit(site, run):
    site.routes["/t.csv"] = lambda r: r.reply(CSV, 503 if len(site.requests) % 2 else 200)
    assert run().batches
    assert run(requests_per_minute=6000).failures
    assert len(site.requests) == 3


def test_retry_after_binds_other_connections(lake, site, run, make_spec):
    site.routes["/t.csv"] = lambda r: r.reply(status=503, Retry_After=3600)
    run()
    with open_lake(lake.settings) as other:
        spec = make_spec({"url": site.url + "/u.csv"}, path="acme/other.yaml")
        [failure] = download_batches(other, spec).failures
    assert "not to be asked again" in str(failure)
    assert len(site.requests) == 1


def test_rate_limit_binds_other_connections_and_entries(lake, monkeypatch):
    waits = []

    def sleep(seconds):
        waits.append(seconds)
        lake.db.execute("UPDATE bronze.hosts SET requested_at = now() - interval '1 day'")

    monkeypatch.setattr(hosts.time, "sleep", sleep)
    with open_lake(lake.settings) as other:
        assert not hosts.wait_for_turn(lake, "free", None)
        assert hosts.wait_for_turn(lake, "slow", 0.1)
        assert waits == []
        assert hosts.wait_for_turn(other, "slow", None)
        assert hosts.wait_for_turn(lake, "slow", 1000)
    assert [round(wait / 60) for wait in waits] == [10, 10]


def test_host_that_bans_is_left_for_a_day_after_a_429(lake, site, run, monkeypatch):
    monkeypatch.setitem(hosts.BANNING_HOSTS, hosts.name_host(site.url), 4.0)
    site.routes["/t.csv"] = lambda r: r.reply(status=429)
    run()
    query = "SELECT interval_s, blocked_until > now() + interval '23 hours' FROM bronze.hosts"
    assert lake.db.execute(query).fetchall() == [(15, True)]


def test_credentials_are_sent_but_never_kept(lake, site, make_spec, caplog):
    caplog.set_level(logging.DEBUG)
    url = site.url.replace("//", "//me:hunter2@") + "/t.csv?api_key=hunter2&anno=1"
    for route in (CSV, lambda r: r.reply(status=503)):
        site.routes["/t.csv"] = route
        downloads = download_batches(lake, make_spec({"url": url}))
    assert "hunter2" in site.requests[0].path
    assert site.requests[0].headers["Authorization"]
    rows = lake.db.execute("SELECT l::text FROM bronze.ingestion_log l").fetchall()
    records = [path.read_text() for path in lake.storage.root.rglob("*.json")]
    assert len(rows) == len(records) == 2
    assert "hunter2" not in f"{rows} {records} {downloads} {caplog.text}"


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_only_on_a_terminal(site, run, monkeypatch, is_terminal):
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(transfer, "QUIET_S", 0)
    site.routes["/t.csv"] = lambda r: site.closing.wait(0.3) or r.reply(CSV)
    assert run().batches
    assert ("t.csv" in screen.getvalue()) == is_terminal


def test_optional_file_may_be_absent_but_not_vanish(site, run):
    keys = {"parts": ["a", "b", "c"], "optional": True}
    site.routes |= {"/a.csv": CSV, "/b.csv": CSV * 2}
    assert len(run("/{part}.csv", **keys).batches[0].files) == 2
    del site.routes["/b.csv"]
    downloads = run("/{part}.csv", **keys)
    assert (downloads.batches, len(downloads.failures)) == ([], 1)
