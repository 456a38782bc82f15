"""The DAGs that belong to no dataset."""

from functools import partial

from airflow.sdk import DAG, AssetAny, AssetOrTimeSchedule, CronTriggerTimetable

from mapslake.airflow import chores
from mapslake.airflow.factory import (
    TERRITORIES,
    ask_replay,
    chain_past_failures,
    make_dag,
    name_gold_asset,
    name_pool,
    schedule_nightly,
)
from mapslake.airflow.operators import FunctionOperator
from mapslake.errors import SpecError
from mapslake.marts.definitions import read_marts
from mapslake.pipeline.catalogue import sync_catalogues
from mapslake.pipeline.foundation import download_foundation
from mapslake.settings import DEMO_MARKER, Settings
from mapslake.upkeep.daily import back_up_daily, clear_old_files


def build_fixed_dags() -> dict[str, DAG]:
    settings = Settings.from_environment()
    builders = (
        _build_foundation,
        _build_marts,
        _build_sync,
        _build_crawler,
        _build_integrity,
        _build_alerts,
        _build_upkeep,
    )
    return {dag.dag_id: dag for dag in (build(settings) for build in builders)}


def _build_foundation(settings: Settings) -> DAG:
    with make_dag(
        "foundation",
        description="Comuni, provinces and regions through time, which every dataset needs",
        doc_md="Downloads the rosters, events and boundaries, then builds all territories in one "
        "transaction. Datasets wait for the first build, and each later one wakes them.",
        tags=["foundation"],
        schedule=schedule_nightly(0, 15),
        params={"replay": ask_replay()},
    ) as dag:
        # The weight puts it ahead of the datasets that are waiting for it.
        task = partial(FunctionOperator, priority_weight=1000)
        pool = name_pool("downloads")
        chain_past_failures(
            task(task_id="download", work=download_foundation, ends_idle_run=True, pool=pool),
            task(task_id="build", work=chores.build_territories, outlets=[TERRITORIES]),
        )
    return dag


def _build_marts(settings: Settings) -> DAG:
    try:
        marts = read_marts(settings.registries)
    except SpecError:
        marts = {}  # The DAG stays, and its task fails with the message.
    datasets = sorted({dataset for mart in marts.values() for dataset in mart.datasets})
    with make_dag(
        "marts",
        description="Tables that join datasets: comuni_aggregati, attractors and isochrones",
        doc_md="The same as `mapslake run marts`. It rebuilds only what is stale. Updates that "
        "arrive during a run start one more.",
        tags=["marts"],
        schedule=AssetOrTimeSchedule(
            timetable=schedule_nightly(6, 30),
            assets=AssetAny(TERRITORIES, *map(name_gold_asset, datasets)),
            batch_asset_events=True,
        ),
    ) as dag:
        # It yields to the datasets that are waiting, so that one rebuild serves them all.
        FunctionOperator(
            task_id="build",
            work=chores.rebuild_marts,
            outlets=[*map(name_gold_asset, marts)],
            priority_weight=0,
            pool=name_pool("analytics"),
        )
    return dag


def _build_sync(settings: Settings) -> DAG:
    hourly = CronTriggerTimetable("10 * * * *", timezone="UTC")
    with make_dag(
        "catalog_sync",
        description="Brings the lineage receiver, OpenMetadata and CKAN in step with the lake",
        doc_md="The same as `mapslake catalog sync`. It runs every hour if one of them is set, and "
        "is red while one is behind. It never approves anything.",
        tags=["catalogue"],
        schedule=hourly if settings.has_catalogues else None,
    ) as dag:
        # The next hour is the retry.
        FunctionOperator(task_id="sync", work=lambda lake, _: sync_catalogues(lake), retries=0)
    return dag


def _build_crawler(settings: Settings) -> DAG:
    with make_dag(
        "openmetadata_crawler",
        description="OpenMetadata's own crawler and profiler, logged in as the lake's reader",
        doc_md="Its first run installs `openmetadata-ingestion` in an environment of its own. That "
        "package is under the Collate Community License, so this DAG starts paused.",
        tags=["catalogue"],
        schedule=schedule_nightly(7, 0),
        is_paused=True,
    ) as dag:
        ingest, profile = (
            FunctionOperator(task_id=command, work=partial(chores.crawl, command))
            for command in ("ingest", "profile")
        )
        ingest >> profile
    return dag


def _build_integrity(settings: Settings) -> DAG:
    with make_dag(
        "integrity",
        description="Asserts every day that the territories are sound",
        doc_md="Runs each query of `include/sql/integrity`. One that returns rows fails the run, "
        "and the log shows the first of them.",
        tags=["monitoring"],
        schedule=schedule_nightly(6, 30),
    ) as dag:
        FunctionOperator(task_id="assertions", work=chores.assert_integrity)
    return dag


def _build_alerts(settings: Settings) -> DAG:
    often = CronTriggerTimetable("*/10 * * * *", timezone="UTC")
    with make_dag(
        "alerts",
        description="Tells people of failures, overdue datasets and runs past their deadline",
        doc_md="The same as `mapslake alerts`. It runs every ten minutes if `MAPSLAKE_ALERT_EMAIL` "
        "or `MAPSLAKE_SLACK_WEBHOOK_URL` is set, and is red while a message cannot be sent.",
        tags=["monitoring"],
        schedule=often if settings.has_alerts else None,
    ) as dag:
        # The next run is the retry. The weight puts it ahead of a night's queue.
        FunctionOperator(task_id="send", work=chores.alert, retries=0, priority_weight=2000)
    return dag


def _build_upkeep(settings: Settings) -> DAG:
    with make_dag(
        "upkeep",
        description="Backs the lake up, and clears old work files and logs",
        doc_md="`MAPSLAKE_BACKUPS` is the folder, and `MAPSLAKE_BACKUPS_KEPT` the number of "
        "snapshots. `mapslake restore` brings one back.",
        tags=["upkeep"],
        schedule=schedule_nightly(6, 45),
        is_paused=(settings.data / DEMO_MARKER).exists(),
    ) as dag:
        # Side by side: a backup that fails on a full disk must not stop the clearing.
        FunctionOperator(task_id="backup", work=lambda lake, _: back_up_daily(lake))
        FunctionOperator(task_id="clear", work=lambda lake, _: clear_old_files(lake))
    return dag
