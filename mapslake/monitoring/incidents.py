"""What is wrong now, and which gold tables lag because of it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import UTC, timedelta
from typing import Literal

from mapslake.catalog.lineage.graph import Graph
from mapslake.catalog.lineage.nodes import Field
from mapslake.db.connection import Connection
from mapslake.errors import SpecError
from mapslake.quality.freshness import measure_freshness
from mapslake.registry.foundation import FoundationSpec
from mapslake.registry.load import Spec
from mapslake.resources import read_sql
from mapslake.settings import Settings

Kind = Literal["failure", "outage", "late", "overdue"]
_AFTER_GOLD = ("catalogue", "publish")


@dataclass(frozen=True)
class Incident:
    """It stays the same incident for as long as its kind, job and stage do."""

    kind: Kind
    job: str
    stage: str
    detail: str = field(default="", compare=False)
    age: timedelta = field(default=timedelta.max, compare=False)


def find_incidents(
    db: Connection, settings: Settings, specs: list[Spec], broken: Mapping[str, SpecError]
) -> list[Incident]:
    """The reader's connection is enough."""
    return [
        *(Incident("failure", name, "spec", str(error)) for name, error in broken.items()),
        *_find_failures(db, specs),
        *_find_late_runs(db, timedelta(seconds=settings.deadline_s)),
        *_find_overdue(db, specs),
    ]


def _find_failures(db: Connection, specs: list[Spec]) -> Iterator[Incident]:
    # The foundation's files fail as part of its build.
    datasets = [spec.id for spec in specs if not isinstance(spec, FoundationSpec)]
    rows = db.execute(read_sql("monitoring/list_failures"), {"datasets": datasets})
    for job, stage, message, is_transient, age in rows:
        yield Incident("outage" if is_transient else "failure", job, stage, message, age)


def _find_late_runs(db: Connection, deadline: timedelta) -> Iterator[Incident]:
    rows = db.execute(read_sql("monitoring/list_late_runs"), {"deadline": deadline})
    for job, stage, began in rows:
        detail = (
            f"It began at {began.astimezone(UTC):%Y-%m-%d %H:%M} UTC and had {deadline} to finish. "
            f"Its stage {stage} is stuck, or was killed."
        )
        yield Incident("late", job, stage, detail)


def _find_overdue(db: Connection, specs: list[Spec]) -> Iterator[Incident]:
    for name, freshness in measure_freshness(db, specs).items():
        if freshness.state == "overdue":
            detail = (
                f"Its latest period is {freshness.latest_period}, and the next was due by "
                f"{freshness.due_date}. See whether the publisher has moved the files."
            )
            yield Incident("overdue", name, "", detail)


def list_stale_tables(db: Connection, graph: Graph, incidents: Iterable[Incident]) -> list[str]:
    """Return the gold tables that exist and that the incidents' jobs write, or lead to."""
    jobs = {incident.job for incident in incidents if incident.stage not in _AFTER_GOLD}
    reached = {node.name for node in graph.nodes.values() if node.job in jobs}
    reached |= {f"gold.{job}" for job in jobs}  # A broken spec has no nodes.
    waiting = list(reached)
    while waiting:
        children = {child.node for child in graph.children[Field(waiting.pop(), "")]} - reached
        reached |= children
        waiting += children
    query = "SELECT 'gold.' || relname FROM pg_class WHERE relnamespace = 'gold'::regnamespace"
    return sorted(reached & {name for (name,) in db.execute(query)})
