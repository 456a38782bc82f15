"""What a run is asked to do, and what came of it."""

import logging
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from mapslake.errors import MapslakeError, TransientError

log = logging.getLogger("mapslake")


@dataclass(frozen=True)
class Request:
    year: int | None = None
    files: tuple[Path, ...] = ()
    """Files delivered by hand, in place of a download."""
    replay: bool = False
    """Process again from bronze, with no download."""
    run_id: str | None = None
    is_forced: bool = False
    """Somebody asked for it: get even a source that gives no sign of change and was got lately."""
    is_offline: bool = False
    """Download nothing: process only what bronze has and is stale or unfinished."""
    is_dry: bool = False
    """Get, parse and check, and keep nothing."""
    project: str | None = None
    """Whose telemetry it is. By default, as the spec says."""
    uploader: str | None = None

    def name_run(self) -> "Request":
        """Give an id to a run that did not get one from Airflow."""
        return replace(self, run_id=self.run_id or f"command__{datetime.now(UTC).isoformat()}")


@dataclass
class Report:
    """A stage goes on past a failed batch, so failures are collected, not raised."""

    failures: list[MapslakeError] = field(default_factory=list)
    has_work: bool = False
    """After `download`: later stages have something to do. After another: it did something."""

    def fail(self, error: MapslakeError) -> None:
        log.error("%s", error)
        self.failures.append(error)

    def add(self, other: "Report") -> None:
        self.failures += other.failures
        self.has_work |= other.has_work

    def raise_failures(self) -> None:
        """Raise one error for all failures: a transient one if any of them may pass by itself."""
        if self.failures:
            may_pass = any(isinstance(failure, TransientError) for failure in self.failures)
            kind = TransientError if may_pass else MapslakeError
            raise kind("\n".join(map(str, self.failures)))
