"""The lake's metrics, read from its database at each scrape. The reader's connection is enough."""

import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import psycopg
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from mapslake.db.connection import Connection
from mapslake.errors import SpecError
from mapslake.monitoring.incidents import find_incidents
from mapslake.quality.freshness import measure_freshness
from mapslake.registry.load import Spec
from mapslake.resources import read_sql
from mapslake.settings import Settings

DAY_S = 86_400
_STAGE_METRICS = {
    "stage_attempts_total": "Attempts at a stage that have ended.",
    "stage_failures_total": "Attempts at a stage that failed.",
    "stage_seconds_total": "Time spent in a stage.",
    "stage_last_work_seconds": "Duration of the last successful attempt that had something to do.",
    "stage_running_seconds": "How long a stage has been running; 0 if it is not.",
    "stage_success_timestamp_seconds": "When a stage last succeeded.",
}
_QUERY_METRICS = {
    "query_calls_total": "Statements run, from pg_stat_statements.",
    "query_seconds_total": "Time spent in statements, from pg_stat_statements.",
    "query_slowest_mean_seconds": "Mean duration of the role's slowest statement.",
}
_DISK_METRICS = {
    "disk_size_bytes": "Size of the disk that holds the lake's folder.",
    "disk_free_bytes": "Free space on the disk that holds the lake's folder.",
}


def measure_lake(
    db: Connection, settings: Settings, specs: list[Spec], broken: Mapping[str, SpecError]
) -> Iterator[Metric]:
    def read(name: str) -> list[tuple[Any, ...]]:
        return db.execute(read_sql(f"monitoring/measure_{name}")).fetchall()

    # Prometheus keeps the label `job` for itself.
    yield from _tabulate(_STAGE_METRICS, ["dataset", "stage"], read("stages"))
    incidents = Counter((i.job, i.kind) for i in find_incidents(db, settings, specs, broken))
    yield from _tabulate(
        {"incidents": "Open incidents: failure, outage, late or overdue."},
        ["dataset", "kind"],
        [(*key, count) for key, count in incidents.items()],
    )
    yield from _tabulate(
        {
            "dataset_age_seconds": "Time since the end of a dataset's latest period.",
            "dataset_overdue": "1 if a later period should have been loaded by now.",
        },
        ["dataset"],
        [
            (name, freshness.age_days * DAY_S, freshness.state == "overdue")
            for name, freshness in measure_freshness(db, specs).items()
            if freshness.age_days is not None
        ],
    )
    checks = {"checks": "Checks of the latest editions and of gold, as last evaluated."}
    yield from _tabulate(checks, ["dataset", "outcome"], read("checks"))
    with suppress(psycopg.errors.UndefinedTable, psycopg.errors.ObjectNotInPrerequisiteState):
        yield from _tabulate(_QUERY_METRICS, ["role"], read("queries"))
    schemas = {"schema_size_bytes": "Size of a schema's tables and indexes."}
    yield from _tabulate(schemas, ["schema"], read("schemas"))
    yield from _tabulate({"bronze_size_bytes": "Size of the files in bronze."}, [], read("bronze"))
    disk = shutil.disk_usage(settings.data)
    yield from _tabulate(_DISK_METRICS, [], [(disk.total, disk.free)])


def _tabulate(
    metrics: Mapping[str, str], labels: Sequence[str], rows: Sequence[Sequence[Any]]
) -> Iterable[Metric]:
    """Each row has the labels, then a value or None for each metric."""
    for position, (name, description) in enumerate(metrics.items(), len(labels)):
        kind = CounterMetricFamily if name.endswith("_total") else GaugeMetricFamily
        family = kind(f"mapslake_{name}", description, labels=labels)
        for row in rows:
            if row[position] is not None:
                family.add_metric(row[: len(labels)], float(row[position]))
        yield family
