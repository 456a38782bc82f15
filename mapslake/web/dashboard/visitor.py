"""What the dashboard needs from the scheduler that it is mounted in."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Any, NamedTuple, Protocol

from fastapi import Request


class Run(NamedTuple):
    id: str
    state: str
    """queued, running, success or failed."""
    asked_at: datetime


class Visitor(Protocol):
    """Somebody who has logged in."""

    @property
    def name(self) -> str: ...

    def may_view(self) -> bool: ...

    def may_change(self, dag_id: str) -> bool:
        """Say whether they may run, upload and decide."""

    def start_run(self, dag_id: str, form: dict[str, Any]) -> None:
        """Queue a run with these values in its trigger form, even if the DAG is paused."""

    def list_last_runs(self) -> dict[str, Run]: ...


Identify = Callable[[Request], Awaitable[Visitor | None]]
