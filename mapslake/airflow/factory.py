"""Builds DAGs from the registry.

A DAG must come out the same at every parse, or Airflow stores a new version of it each time.
"""

import zlib
from contextlib import suppress
from fnmatch import fnmatchcase
from itertools import pairwise
from typing import Any, Literal

from airflow.providers.standard.operators.empty import EmptyOperator
from airflow.sdk import (
    DAG,
    Asset,
    AssetOrTimeSchedule,
    BaseOperator,
    CronTriggerTimetable,
    Param,
    TriggerRule,
    get_parsing_context,
)

from mapslake.airflow.describe import list_tags, write_doc
from mapslake.airflow.operators import StageOperator
from mapslake.errors import MapslakeError, SpecError, suggest_nearest
from mapslake.pipeline.stages import list_stages
from mapslake.registry.load import Registry, RunnableSpec
from mapslake.registry.telemetry import TelemetrySpec
from mapslake.settings import Settings

TERRITORIES = Asset("silver.territories", group="silver")
# The clocks change between 02:00 and 03:00, so no DAG is due then.
DATASET_HOURS = (1, 3, 4, 5)
DROP_WATCH_MINUTES = 10


def name_gold_asset(dataset: str) -> Asset:
    """The Asset that a dataset's `refresh_gold` updates, for other DAGs to be woken by."""
    return Asset(f"gold.{dataset}", group="gold")


def schedule_nightly(hour: int, minute: int) -> CronTriggerTimetable:
    # Without `run_immediately`, a machine that is off every night would never have a first run.
    cron = f"{minute} {hour} * * *"
    return CronTriggerTimetable(cron, timezone="Europe/Rome", run_immediately=True)


def make_dag(dag_id: str, *, is_paused: bool = False, **arguments: Any) -> DAG:
    """What all the lake's DAGs share: a prefix, one run at a time, and none for missed nights."""
    return DAG(
        Settings.from_environment().dag_prefix + dag_id,
        catchup=False,
        max_active_runs=1,
        default_args={"owner": "mapslake"},
        is_paused_upon_creation=is_paused,
        **arguments,
    )


def name_pool(work: Literal["downloads", "pdfs", "analytics"]) -> str | None:
    """Pools are off until they are asked for: a task whose pool does not exist never starts."""
    return f"mapslake_{work}" if Settings.from_environment().has_pools else None


def build_dataset_dags() -> dict[str, DAG]:
    """Return every valid dataset's DAG or, inside a task, only that task's."""
    settings = Settings.from_environment()
    registry = Registry(settings)
    for pattern in settings.datasets:
        if not any(fnmatchcase(dataset, pattern) for dataset in registry.paths):
            nearest = suggest_nearest(pattern, registry.paths)
            raise MapslakeError(f"{pattern!r} in MAPSLAKE_DATASETS matches no dataset.{nearest}")
    wanted = get_parsing_context().dag_id
    dags = {}
    for dataset in filter(settings.is_selected, sorted(registry.paths)):
        if wanted in (None, settings.dag_prefix + dataset):
            with suppress(SpecError):  # `raise_broken_specs` reports it.
                if isinstance(spec := registry.get(dataset), RunnableSpec):
                    dags[settings.dag_prefix + dataset] = build_dataset_dag(spec)
    return dags


def raise_broken_specs() -> None:
    settings = Settings.from_environment()
    _, errors = Registry(settings).load_all()
    if broken := list(filter(settings.is_selected, errors)):
        raise SpecError("\n".join(f"{name} is disabled. {errors[name]}" for name in broken))


def _schedule_dataset(spec: RunnableSpec) -> AssetOrTimeSchedule | CronTriggerTimetable:
    slot, minute = divmod(zlib.crc32(spec.id.encode()) % (60 * len(DATASET_HOURS)), 60)
    if isinstance(spec, TelemetrySpec) and not any(entry.address for entry in spec.files):
        cron = f"{minute % DROP_WATCH_MINUTES}-59/{DROP_WATCH_MINUTES} * * * *"
        return CronTriggerTimetable(cron, timezone="UTC")
    return AssetOrTimeSchedule(
        timetable=schedule_nightly(DATASET_HOURS[slot], minute),
        assets=TERRITORIES,
        batch_asset_events=True,
    )


def build_dataset_dag(spec: RunnableSpec) -> DAG:
    with make_dag(
        spec.id,
        description=spec.title,
        doc_md=write_doc(spec),
        tags=list_tags(spec),
        schedule=_schedule_dataset(spec),
        params={"year": _ask_year(), "replay": ask_replay(), "offline": _ask_offline()},
        is_paused=not spec.active,
    ) as dag:
        tasks = {
            stage: StageOperator(
                task_id=stage,
                dataset=spec.id,
                ends_idle_run=stage == "download",
                pool=_choose_pool(spec, stage),
            )
            for stage in list_stages(spec)
        }
        tasks["refresh_gold"].add_outlets([name_gold_asset(spec.id)])
        chain_past_failures(*tasks.values())
    return dag


def _choose_pool(spec: RunnableSpec, stage: str) -> str | None:
    if stage == "download":
        return name_pool("downloads")
    names = (f"{entry.url} {entry.mirror} {entry.path}".lower() for entry in spec.files)
    return name_pool("pdfs") if stage == "parse" and any(".pdf" in n for n in names) else None


def chain_past_failures(*tasks: BaseOperator) -> None:
    """Run each task even if the one before it failed, since other years may have passed there."""
    for earlier, later in pairwise(tasks):
        later.trigger_rule = TriggerRule.NONE_SKIPPED
        earlier >> later
    # Airflow judges a run by its last tasks alone. This one takes no worker.
    list(tasks) >> EmptyOperator(task_id="outcome", trigger_rule=TriggerRule.NONE_FAILED)


def _ask_year() -> Param:
    return Param(
        None,
        type=["null", "integer"],
        minimum=1800,
        maximum=2200,
        title="Year",
        description="Only this year's edition. Leave it empty for all years.",
    )


def _ask_offline() -> Param:
    return Param(
        False,
        type="boolean",
        title="Download nothing",
        description="Process only what bronze holds and is unfinished or stale, such as an upload.",
    )


def ask_replay() -> Param:
    return Param(
        False,
        type="boolean",
        title="Replay from bronze",
        description="Process the archived files again, without downloading.",
    )
