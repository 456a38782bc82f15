"""The DAG that backs the lake up and clears old files."""

from airflow.sdk import DAG, Context

from mapslake.airflow.factory import make_dag, schedule_nightly
from mapslake.airflow.operators import LakeOperator
from mapslake.lake import Lake
from mapslake.pipeline.report import Report, Request
from mapslake.settings import DEMO_MARKER, Settings


class UpkeepOperator(LakeOperator):
    def run_on(self, lake: Lake, request: Request, context: Context) -> Report:
        from mapslake.upkeep.daily import back_up_daily, clear_old_files

        {"backup": back_up_daily, "clear": clear_old_files}[self.task_id](lake)
        return Report()


def build_upkeep_dag() -> DAG:
    with make_dag(
        "upkeep",
        description="Backs the lake up, and clears old work files and logs",
        doc_md="`MAPSLAKE_BACKUPS` is the folder, and `MAPSLAKE_BACKUPS_KEPT` the number of "
        "snapshots. `mapslake restore` brings one back.",
        tags=["upkeep"],
        schedule=schedule_nightly(6, 45),
        is_paused_upon_creation=(Settings.from_environment().data / DEMO_MARKER).exists(),
    ) as dag:
        # Side by side: a backup that fails on a full disk must not stop the clearing.
        UpkeepOperator(task_id="backup")
        UpkeepOperator(task_id="clear")
    return dag
