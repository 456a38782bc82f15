"""The DAG that rebuilds the marts."""

from airflow.sdk import DAG, AssetAny, AssetOrTimeSchedule, Context

from mapslake.airflow.factory import (
    TERRITORIES,
    make_dag,
    name_gold_asset,
    name_pool,
    schedule_nightly,
)
from mapslake.airflow.operators import LakeOperator
from mapslake.errors import SpecError
from mapslake.lake import Lake
from mapslake.marts.definitions import read_marts
from mapslake.pipeline.marts import MARTS, build_marts
from mapslake.pipeline.report import Report, Request, log
from mapslake.settings import Settings
from mapslake.territories.version import has_territories


class MartsOperator(LakeOperator):
    def run_on(self, lake: Lake, request: Request, context: Context) -> Report:
        if not has_territories(lake.db):
            log.info("The lake has no territories yet. Their first build starts this DAG again.")
            return Report()
        return build_marts(lake, request)


def build_marts_dag() -> DAG:
    try:
        marts = read_marts(Settings.from_environment().registries)
    except SpecError:
        marts = {}  # The DAG stays, and its task fails with the message.
    datasets = sorted({dataset for mart in marts.values() for dataset in mart.datasets})
    with make_dag(
        MARTS,
        description="Tables that join datasets: comuni_aggregati, attractors and isochrones",
        doc_md="The same as `mapslake run marts`. It rebuilds only what is stale. Updates that "
        "arrive during a run start one more.",
        tags=["marts"],
        schedule=AssetOrTimeSchedule(
            timetable=schedule_nightly(6, 30),
            assets=AssetAny(TERRITORIES, *map(name_gold_asset, datasets)),
            batch_asset_events=True,
        ),
        is_paused_upon_creation=False,
    ) as dag:
        # It yields to the datasets that are waiting, so that one rebuild serves them all.
        MartsOperator(
            task_id="build",
            outlets=[*map(name_gold_asset, marts)],
            priority_weight=0,
            pool=name_pool("analytics"),
        )
    return dag
