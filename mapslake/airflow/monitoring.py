"""The DAGs that watch the lake: the daily integrity assertions, and alerts."""

import json

from airflow.sdk import DAG, Connection, Context, CronTriggerTimetable
from psycopg.conninfo import conninfo_to_dict

from mapslake.airflow.factory import make_dag, schedule_nightly
from mapslake.airflow.operators import LakeOperator
from mapslake.db.connection import find_writer_url
from mapslake.db.roles import find_reader_url
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.pipeline.report import Report, Request, log
from mapslake.quality.results import CheckResult, record_results
from mapslake.resources import read_sql
from mapslake.settings import Settings
from mapslake.territories.build.integrity import ASSERTIONS

ROWS_SHOWN = 5


class IntegrityOperator(LakeOperator):
    """Runs every assertion as the reader. One task for all, since each takes milliseconds."""

    def run_on(self, lake: Lake, request: Request, context: Context) -> Report:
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


class AlertOperator(LakeOperator):
    def run_on(self, lake: Lake, request: Request, context: Context) -> Report:
        from mapslake.monitoring.alerts import send_alerts

        report = Report()
        for fault in send_alerts(lake):
            report.fail(fault)
        return report


def _describe_reader(lake: Lake) -> Connection:
    """Made for each run and never stored: the embedded server's port can change."""
    url = find_reader_url(lake.db) or find_writer_url(lake.settings, may_start=False)
    parts = conninfo_to_dict(url)
    password = str(parts.pop("password", "")) or None
    # The hook passes its extras to the driver, after the fields that they replace.
    extra = json.dumps(parts)
    return Connection(conn_id="mapslake", conn_type="postgres", password=password, extra=extra)


def build_integrity_dag() -> DAG:
    with make_dag(
        "integrity",
        description="Asserts every day that the territories are sound",
        doc_md="Runs each query of `include/sql/integrity`. One that returns rows fails the run, "
        "and the log shows the first of them.",
        tags=["monitoring"],
        schedule=schedule_nightly(6, 30),
        is_paused_upon_creation=False,
    ) as dag:
        IntegrityOperator(task_id="assertions")
    return dag


def build_alerts_dag() -> DAG:
    has_channel = Settings.from_environment().has_alerts
    with make_dag(
        "alerts",
        description="Tells people of failures, overdue datasets and runs past their deadline",
        doc_md="The same as `mapslake alerts`. It runs every ten minutes if `MAPSLAKE_ALERT_EMAIL` "
        "or `MAPSLAKE_SLACK_WEBHOOK_URL` is set, and is red while a message cannot be sent.",
        tags=["monitoring"],
        schedule=CronTriggerTimetable("*/10 * * * *", timezone="UTC") if has_channel else None,
        is_paused_upon_creation=False,
    ) as dag:
        # The next run is the retry. The weight puts it ahead of a night's queue.
        AlertOperator(task_id="send", retries=0, priority_weight=2000)
    return dag
