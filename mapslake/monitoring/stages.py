"""Keeps `datastore.stage_states`, from which metrics and alerts are made. Light to import."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import psycopg

from mapslake.db.connection import Connection
from mapslake.errors import MapslakeError, TransientError
from mapslake.outages import find_outage
from mapslake.registry.addresses import redact
from mapslake.resources import read_sql

log = logging.getLogger("mapslake")

MAX_MESSAGE_LENGTH = 2000
_PAUSE = (
    "UPDATE datastore.stage_states SET ended_at = now() WHERE job = %(job)s AND stage = %(stage)s"
)


@dataclass
class Attempt:
    failures: list[MapslakeError] = field(default_factory=list)
    has_work: bool = False


@contextmanager
def watch_stage(
    db: Connection, job: str, stage: str, run_id: str, signals: tuple[type[BaseException], ...] = ()
) -> Iterator[Attempt]:
    """Yield an attempt for the caller to fill in. `signals` are exceptions but no failures."""
    key, attempt = {"job": job, "stage": stage, "run_id": run_id}, Attempt()
    _record(db, read_sql("monitoring/start_stage"), key)
    began = time.monotonic()

    def end(failures: list[MapslakeError]) -> None:
        # A lasting fault comes first: it must not pass for an outage.
        lasting = [failure for failure in failures if not isinstance(failure, TransientError)]
        message = redact("\n".join(map(str, lasting or failures))).replace("\0", "")
        outcome = {
            "error": message[:MAX_MESSAGE_LENGTH].encode(errors="replace").decode() or None,
            "is_transient": bool(failures) and not lasting,
            "has_work": attempt.has_work,
            "seconds": time.monotonic() - began,
        }
        _record(db, read_sql("monitoring/end_stage"), key | outcome)

    try:
        yield attempt
    except signals:
        _record(db, _PAUSE, key)
        raise
    except BaseException as error:
        stopped = MapslakeError(f"{job}: {stage} stopped with {type(error).__name__}. See its log.")
        end([error if isinstance(error, MapslakeError) else find_outage(error) or stopped])
        raise
    end(attempt.failures)


def _record(db: Connection, statement: str, parameters: dict[str, Any]) -> None:
    """With the database gone, the stage's own error is the one to show."""
    try:
        db.execute(statement, parameters)
    except psycopg.OperationalError as error:
        log.debug("The stage's state was not recorded", exc_info=error)
