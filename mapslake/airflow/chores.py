"""What the fixed DAGs' tasks do. Heavy modules load as a task runs, so a parse stays light."""

import json

from airflow.sdk import Connection
from airflow.sdk.exceptions import AirflowSkipException
from psycopg.conninfo import conninfo_to_dict

from mapslake.db.connection import find_writer_url
from mapslake.db.roles import find_reader_url
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.pipeline.foundation import build_foundation
from mapslake.pipeline.report import Report, Request, log
from mapslake.quality.results import CheckResult, record_results
from mapslake.resources import read_sql
from mapslake.territories.build.integrity import ASSERTIONS
from mapslake.territories.version import has_territories

ROWS_SHOWN = 5


def build_territories(lake: Lake, request: Request) -> Report:
    report = build_foundation(lake, request)
    if not (report.has_work or report.failures):
        # A success would wake every dataset.
        raise AirflowSkipException("The territories have not changed.")
    return report


def rebuild_marts(lake: Lake, request: Request) -> Report:
    from mapslake.pipeline.marts import build_marts

    if not has_territories(lake.db):
        log.info("The lake has no territories yet. Their first build starts this DAG again.")
        return Report()
    return build_marts(lake, request)


def crawl(command: str, lake: Lake, request: Request) -> None:
    from mapslake.catalog.openmetadata.crawler import run_crawler

    run_crawler(lake, command)


def alert(lake: Lake, request: Request) -> Report:
    from mapslake.monitoring.alerts import send_alerts

    report = Report()
    for fault in send_alerts(lake):
        report.fail(fault)
    return report


def assert_integrity(lake: Lake, request: Request) -> Report:
    """Run every assertion as the reader. One task for all, since each takes milliseconds."""
    from airflow.providers.postgres.hooks.postgres import PostgresHook

    hook = PostgresHook(connection=_describe_reader(lake), log_sql=False)
    report, results = Report(has_work=True), []
    for name in ASSERTIONS:
        rows = hook.get_records(read_sql(f"integrity/{name}"))
        detail = "; ".join(" ".join(map(str, row)) for row in rows[:ROWS_SHOWN]) or None
        outcome = "failed" if rows else "passed"
        results.append(CheckResult(name, "consistency", None, outcome, len(rows), detail))
        if rows:
            report.fail(
                MapslakeError(
                    f"The assertion {name} fails for {len(rows)} row(s): {detail}. Build the "
                    "territories again with `mapslake run foundation --replay`."
                )
            )
    record_results(lake.db, "integrity", None, results)
    log.info("%d of %d assertions hold.", len(results) - len(report.failures), len(results))
    return report


def _describe_reader(lake: Lake) -> Connection:
    """Made for each run and never stored: the embedded server's port can change."""
    url = find_reader_url(lake.db) or find_writer_url(lake.settings, may_start=False)
    parts = conninfo_to_dict(url)
    password = str(parts.pop("password", "")) or None
    # The hook passes its extras to the driver, after the fields that they replace.
    extra = json.dumps(parts)
    return Connection(conn_id="mapslake", conn_type="postgres", password=password, extra=extra)
