"""The DAG that finishes what an approval or a run could not get into CKAN."""

from airflow.sdk import DAG, Context, CronTriggerTimetable

from mapslake.airflow.factory import make_dag
from mapslake.airflow.operators import LakeOperator
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.pipeline.report import Report, Request
from mapslake.settings import Settings


class SyncCkanOperator(LakeOperator):
    def run_on(self, lake: Lake, request: Request, context: Context) -> Report:
        from mapslake.catalog.ckan.sync import sync_ckan

        faults = sync_ckan(lake)
        return Report([MapslakeError(f"{name}: {fault}") for name, fault in faults.items()])


def build_publication_dag() -> DAG:
    has_ckan = bool(Settings.from_environment().ckan_url)
    with make_dag(
        "publication",
        description="Sends approved releases to CKAN, and takes withdrawn ones down",
        doc_md="Runs every hour if `MAPSLAKE_CKAN_URL` is set. It compares CKAN with the stewards' "
        "decisions and repairs what differs. It never approves anything.",
        tags=["publication"],
        schedule=CronTriggerTimetable("40 * * * *", timezone="UTC") if has_ckan else None,
        is_paused_upon_creation=False,
    ) as dag:
        SyncCkanOperator(task_id="sync_ckan")
    return dag
