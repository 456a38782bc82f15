"""Paces requests to each host, across every process of the lake."""

import logging
import time
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from mapslake.errors import TransientError
from mapslake.lake import Lake
from mapslake.resources import read_sql

log = logging.getLogger("mapslake")

# Above 5 requests a minute, ISTAT bans the client's address for a day or two.
BANNING_HOSTS = {"esploradati.istat.it": 4.0}
BAN_S = 24 * 3600
MAX_WAIT_S = 60


class HostDownError(TransientError):
    """A request was not sent, because its host is down or has asked to be left alone."""


def name_host(url: str) -> str:
    address = urlsplit(url)
    name = (address.hostname or "").rstrip(".")
    return name if address.port in (None, 80, 443) else f"{name}:{address.port}"


def wait_for_turn(lake: Lake, host: str, requests_per_minute: float | None) -> bool:
    """Return, once a request may be sent, whether the host has a rate limit."""
    rates = [rate for rate in (requests_per_minute, BANNING_HOSTS.get(host)) if rate]
    stated_s = 60 / min(rates) if rates else 0.0
    keys = {"host": host, "interval_s": stated_s}
    with lake.lock(f"host {host}"):
        lake.db.execute("INSERT INTO bronze.hosts VALUES (%s) ON CONFLICT DO NOTHING", [host])
        # A block can arrive during the wait, from a request that was already under way.
        while True:
            [(interval_s, turn_s, block_s)] = lake.db.execute(read_sql("bronze/host_turn"), keys)
            if block_s > MAX_WAIT_S:
                until = datetime.now() + timedelta(seconds=block_s)
                raise HostDownError(f"{host} is not to be asked again before {until:%d %b %H:%M}.")
            if not (wait_s := max(turn_s, block_s)):
                break
            if wait_s > 2:
                log.info("Waiting %.0f s, as %s requires.", wait_s, host)
            time.sleep(wait_s)
        if interval_s:
            is_stated = stated_s >= interval_s
            lake.db.execute(read_sql("bronze/host_request"), keys | {"is_stated": is_stated})
    return bool(interval_s)


def block_host(lake: Lake, host: str, seconds: float) -> None:
    lake.db.execute(
        "UPDATE bronze.hosts SET blocked_until = greatest(blocked_until, now() + %s)"
        " WHERE host = %s",
        [timedelta(seconds=seconds), host],
    )
