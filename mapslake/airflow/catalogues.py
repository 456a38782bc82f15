"""The DAGs that keep the catalogues in step, and that run OpenMetadata's crawler and profiler."""

from airflow.sdk import DAG, Context, CronTriggerTimetable

from mapslake.airflow.factory import make_dag, schedule_nightly
from mapslake.airflow.operators import LakeOperator
from mapslake.lake import Lake
from mapslake.pipeline.catalogue import sync_catalogues
from mapslake.pipeline.report import Report, Request
from mapslake.settings import Settings


class SyncOperator(LakeOperator):
    def run_on(self, lake: Lake, request: Request, context: Context) -> Report:
        return sync_catalogues(lake)


class CrawlerOperator(LakeOperator):
    """The task's id is the crawler's command. It has no templated field, so it shows no secret."""

    def run_on(self, lake: Lake, request: Request, context: Context) -> Report:
        from mapslake.catalog.openmetadata.crawler import run_crawler

        run_crawler(lake, self.task_id)
        return Report()


def build_sync_dag() -> DAG:
    settings = Settings.from_environment()
    is_needed = settings.openmetadata_url or settings.openlineage_url
    with make_dag(
        "catalog_sync",
        description="Catches up after a catalogue's outage, and fetches stewards' descriptions",
        doc_md="The same as `mapslake catalog sync`. It is red while a server is behind.",
        tags=["catalogue"],
        schedule=CronTriggerTimetable("10 * * * *", timezone="UTC") if is_needed else None,
        is_paused_upon_creation=False,
    ) as dag:
        SyncOperator(task_id="sync", retries=0)  # The next hour is the retry.
    return dag


def build_crawler_dag() -> DAG:
    with make_dag(
        "openmetadata_crawler",
        description="OpenMetadata's own crawler and profiler, logged in as the lake's reader",
        doc_md="Its first run installs `openmetadata-ingestion` in an environment of its own. That "
        "package is under the Collate Community License, so this DAG starts paused.",
        tags=["catalogue"],
        schedule=schedule_nightly(7, 0),
        is_paused_upon_creation=True,
    ) as dag:
        CrawlerOperator(task_id="ingest") >> CrawlerOperator(task_id="profile")
    return dag
