"""Tells each channel of each incident once."""

import logging
from collections.abc import Sequence
from datetime import timedelta
from functools import cache

from mapslake.catalog.lineage.graph import Graph
from mapslake.db.connection import Connection, fetch_value
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.monitoring.channels import Message, list_channels
from mapslake.monitoring.incidents import Incident, find_incidents, list_stale_tables
from mapslake.registry.load import Registry
from mapslake.resources import read_sql

log = logging.getLogger("mapslake")

ALERTS_JOB = "alerts"
RETRY_WINDOW = timedelta(hours=1)
"""Airflow retries a transient fault for about 40 minutes."""
MAX_PARAGRAPHS, MAX_NAMES, MAX_DETAIL_LENGTH = 20, 40, 600
_HEADLINES = {
    "failure": "{job} failed at {stage}",
    "outage": "An outage has stopped some runs",
    "late": "{job} is past its deadline",
    "overdue": "{job} is overdue",
}


def send_alerts(lake: Lake, patience: timedelta = RETRY_WINDOW) -> list[MapslakeError]:
    """Return the channels' faults. What a channel did not take is sent to it the next time.

    An outage that is younger than `patience` may still pass by itself, and is left alone.
    """
    if not (channels := list_channels(lake.settings)):
        return []
    db, faults = lake.db, []
    specs, broken = Registry(lake.settings).load_all()
    draw_graph = cache(lambda: Graph.load(lake.settings))
    with lake.lock("alerts to send"):
        incidents = find_incidents(db, lake.settings, specs, broken)
        incidents = [incident for incident in incidents if incident.job != ALERTS_JOB]
        for channel, send in channels.items():
            news = _find_news(db, channel, incidents)
            if all(incident.kind == "outage" and incident.age < patience for incident in news):
                continue
            try:
                send(write_message(db, draw_graph(), news))
            except MapslakeError as error:
                faults.append(error)
            else:
                _remember(db, channel, news)
                log.info("Sent an alert by %s.", channel)
    return faults


def _find_news(db: Connection, channel: str, incidents: list[Incident]) -> list[Incident]:
    """Forget what has ended, so that it is news if it comes back."""
    query = "SELECT kind, job, stage FROM private.sent_alerts WHERE channel = %s"
    told = {Incident(*row) for row in db.execute(query, [channel])}
    db.cursor().executemany(
        "DELETE FROM private.sent_alerts WHERE (channel, kind, job, stage) = (%s, %s, %s, %s)",
        [(channel, ended.kind, ended.job, ended.stage) for ended in told - set(incidents)],
    )
    news = [incident for incident in incidents if incident not in told]
    if told_at := fetch_value(db, read_sql("monitoring/find_open_outage"), [channel]):
        _remember(db, channel, [each for each in news if each.kind == "outage"], told_at)
        return [incident for incident in news if incident.kind != "outage"]
    return news


def _remember(db: Connection, channel: str, incidents: list[Incident], at: object = None) -> None:
    db.cursor().executemany(
        "INSERT INTO private.sent_alerts VALUES (%s, %s, %s, %s, coalesce(%s, now()))",
        [(channel, incident.kind, incident.job, incident.stage, at) for incident in incidents],
    )


def write_message(db: Connection, graph: Graph, incidents: list[Incident]) -> Message:
    """A paragraph for each incident, and one for all the jobs that an outage hits."""
    outage = [incident for incident in incidents if incident.kind == "outage"]
    groups = [outage] * bool(outage) + [[each] for each in incidents if each.kind != "outage"]
    personal = {node.job for node in graph.nodes.values() if node.is_personal}
    paragraphs = []
    for group in groups[:MAX_PARAGRAPHS]:
        first = group[0]
        lines = [f"{_write_headline(first)}."]
        if first.kind == "outage":
            lines.append(f"So far it has hit {_join(sorted({each.job for each in group}))}.")
        if first.kind == "failure" and first.job in personal:
            lines.append("The error may quote personal data: read it with `mapslake alerts`.")
        else:
            detail = first.detail[:MAX_DETAIL_LENGTH] + "..." * bool(
                first.detail[MAX_DETAIL_LENGTH:]
            )
            lines += [f"  {line}" for line in detail.splitlines()]
        lines.append(f"Stale gold tables: {_join(list_stale_tables(db, graph, group)) or 'none'}.")
        paragraphs.append("\n".join(lines))
    if others := [group[0].job for group in groups[MAX_PARAGRAPHS:]]:
        paragraphs.append(f"Also in trouble: {_join(others)}.")
    more = f", and {len(groups) - 1} more" if groups[1:] else ""
    return Message(f"[mapslake] {_write_headline(groups[0][0])}{more}", "\n\n".join(paragraphs))


def _write_headline(incident: Incident) -> str:
    return _HEADLINES[incident.kind].format(job=incident.job, stage=incident.stage)


def _join(names: Sequence[str]) -> str:
    more = f" and {len(names) - MAX_NAMES} more" if names[MAX_NAMES:] else ""
    return ", ".join(names[:MAX_NAMES]) + more
