"""Alerts from real runs, to a real SMTP server and to an HTTP server that stands in for Slack."""

import email
import email.policy
import json
import socket
import threading
from dataclasses import replace
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from mapslake.errors import MapslakeError, TransientError
from mapslake.lake import open_lake
from mapslake.monitoring import alerts
from mapslake.monitoring.channels import Message, post_to_slack, send_email
from mapslake.monitoring.stages import watch_stage
from mapslake.registry.load import Registry
from tests.catalog.releases_support import SPEC, Desk
from tests.support import add_spec, cli, run

SECRET = "T000-B000-secret"
UNSCHEDULED = SPEC.replace("frequency: annual\n", "")


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture(scope="module")
def servers():
    inbox = SimpleNamespace(mails=[], posts=[], status=200)

    class Mailbox:
        async def handle_DATA(self, server, session, envelope):
            inbox.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.SMTP))
            return "250 OK"

    class Webhook(BaseHTTPRequestHandler):
        def do_POST(self):
            content = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            inbox.posts += [content] * (inbox.status == 200)
            self.send_response(inbox.status)
            self.end_headers()

        def log_message(self, *arguments):
            pass

    smtp = Controller(
        Mailbox(),
        "127.0.0.1",
        find_free_port(),
        ready_timeout=60,
        server_hostname="localhost",
        auth_require_tls=False,
        authenticator=lambda *a: AuthResult(success=a[-1].password == b"p@ss", handled=False),
    )
    smtp.start()
    with HTTPServer(("127.0.0.1", 0), Webhook) as http:
        threading.Thread(target=http.serve_forever, daemon=True).start()
        inbox.settings = {
            "alert_email": "ada@example.org; bob@example.org",
            "smtp_url": f"smtp://lake:p%40ss@127.0.0.1:{smtp.port}",
            "slack_webhook_url": f"http://127.0.0.1:{http.server_port}/{SECRET}",
        }
        yield inbox
        http.shutdown()
    smtp.stop()


@pytest.fixture(scope="module")
def loaded(copy_lake, sample_foundation, tmp_path_factory, servers):
    with copy_lake(sample_foundation) as settings, open_lake(settings) as lake:
        desk = Desk(lake, tmp_path_factory.mktemp("alerts"))
        desk.configure(**servers.settings)
        desk.write_spec(UNSCHEDULED)
        desk.deliver([1, 2, 3])
        yield desk


@pytest.fixture
def desk(loaded, servers, monkeypatch):
    """A sound lake of which nobody has been told anything."""
    servers.mails, servers.posts, servers.status = [], [], 200
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def open_small_registry(settings):
        registry = Registry(settings)
        registry.paths = {n: p for n, p in registry.paths.items() if n.startswith("test_")}
        return registry

    monkeypatch.setattr(alerts, "Registry", open_small_registry)
    yield loaded
    loaded.write_spec(UNSCHEDULED)
    loaded.lake.db.execute("TRUNCATE private.sent_alerts, datastore.stage_states")


@pytest.fixture
def tell(desk, servers):
    """Send alerts. Return the new e-mails' texts, having seen that Slack got as many."""

    def tell(patience=timedelta(0)):
        servers.mails, servers.posts = [], []
        assert alerts.send_alerts(desk.lake, patience) == []
        assert len(servers.posts) == len(servers.mails)
        return [mail.get_content() for mail in servers.mails]

    return tell


def write_bad_file(desk, cell):
    path = desk.folder / "bad.csv"
    path.write_text(f"codice,anno,valore,nota\n{desk.codes[0]},2023,{cell},a\n")
    return path


def end_stage(desk, job, error=None):
    with watch_stage(desk.lake.db, job, "download", "run") as attempt:
        attempt.failures = [error] if error else []


def test_a_failure_is_told_once_as_text_and_again_only_if_it_comes_back(desk, tell, servers):
    assert tell() == []
    assert run(desk.lake, desk.name, write_bad_file(desk, "<!channel> *è*"))
    (text,) = tell()
    assert "<!channel> *è*" in text and "Stale gold tables: gold.test_figures." in text
    mail, post = servers.mails[0], servers.posts[0]
    assert mail["Subject"] == "[mapslake] test_figures failed at check"
    assert (mail.get_content_type(), mail["To"]) == (
        "text/plain",
        "ada@example.org, bob@example.org",
    )
    assert "&lt;!channel&gt;" in post["text"] and "<" not in post["text"] and not post["mrkdwn"]
    run(desk.lake, desk.name)
    assert tell() == []
    desk.deliver([4, 5, 6])
    assert tell() == []
    desk.write_spec(UNSCHEDULED, privacy="personal")
    assert run(desk.lake, desk.name, write_bad_file(desk, "Rossi"))
    (text,) = tell()
    assert "Rossi" not in text and "personal data" in text
    desk.deliver([1, 2, 3])


def test_being_offline_is_one_incident_however_many_datasets_it_hits(desk, tell):
    def fail_download(name):
        text = f"{UNSCHEDULED}files: [{{url: 'http://127.0.0.1:{closed.getsockname()[1]}/a.csv'}}]"
        lake = add_spec(desk.lake, desk.folder, text, f"test/{name}")
        offline = replace(lake, settings=replace(lake.settings, mirror=None))
        assert "cannot be reached" in run(offline, f"test_{name}")

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        fail_download("figures")
        assert tell(patience=alerts.RETRY_WINDOW) == []
        fail_download("second")
    (text,) = tell()
    assert "test_figures, test_second" in text and "Stale gold tables: gold.test_figures." in text
    end_stage(desk, "third", TransientError("No answer."))
    assert tell() == []
    for job in ("test_figures", "test_second", "third"):
        end_stage(desk, job)
    assert tell() == []
    end_stage(desk, "third", TransientError("No answer."))
    assert len(tell()) == 1


def test_an_overdue_dataset_and_a_late_run_are_each_told_once(desk, tell):
    desk.write_spec(UNSCHEDULED, frequency="daily")
    (text,) = tell()
    assert "test_figures is overdue" in text and "latest period is 2023" in text
    with watch_stage(desk.lake.db, desk.name, "parse", "run"):
        assert tell() == []
        desk.lake.db.execute("UPDATE datastore.stage_states SET started_at = now() - interval '3h'")
        (text,) = tell()
        assert "test_figures is past its deadline" in text and "overdue" not in text
        assert tell() == []


def test_a_channel_that_was_down_gets_the_alert_later_and_the_other_not_twice(desk, servers):
    end_stage(desk, desk.name, MapslakeError("https://ada:hunter2@example.org/?key=abc is gone."))
    servers.status = 500
    (fault,) = alerts.send_alerts(desk.lake)
    assert "HTTP 500" in str(fault)
    servers.status = 200
    assert alerts.send_alerts(desk.lake) == []
    assert (len(servers.mails), len(servers.posts)) == (1, 1)
    assert "https://example.org/?key=*** is gone" in servers.posts[0]["text"]


def test_no_error_quotes_a_secret(desk, servers):
    settings, message = desk.lake.settings, Message("a", "b")
    wrong = settings.smtp_url.replace("p%40ss", SECRET)
    for url in (wrong, f"lake:{SECRET}@127.0.0.1", f"smtp://lake:{SECRET}"):
        with pytest.raises(MapslakeError, match="MAPSLAKE_SMTP_URL") as error:
            send_email(replace(settings, smtp_url=url), message)
        assert SECRET not in str(error.value)
    with pytest.raises(MapslakeError, match="MAPSLAKE_SLACK_WEBHOOK_URL") as error:
        post_to_slack(SECRET, message)
    assert SECRET not in f"{error.value} {settings}" and "p%40ss" not in str(settings)


def test_a_run_under_cron_alerts_and_names_the_tables_downstream(desk, servers, monkeypatch):
    monkeypatch.setenv("MAPSLAKE_SLACK_WEBHOOK_URL", desk.lake.settings.slack_webhook_url)
    end_stage(desk, "foundation", MapslakeError("The roster is empty."))
    result = cli(desk.lake.settings, "run", desk.name)
    assert "Sent an alert by Slack" in result.stderr and SECRET not in result.stderr
    (post,) = servers.posts
    assert "foundation failed at download" in post["text"] and "gold.test_figures" in post["text"]
