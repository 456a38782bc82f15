"""Hands Airflow's logins, roles and runs to the dashboard."""

from dataclasses import dataclass
from typing import Any

from airflow.api.common.trigger_dag import trigger_dag
from airflow.api_fastapi.app import get_auth_manager
from airflow.api_fastapi.auth.managers.models.base_user import BaseUser
from airflow.api_fastapi.auth.managers.models.resource_details import DagAccessEntity, DagDetails
from airflow.api_fastapi.core_api.security import bearer_scheme, get_user
from airflow.models import DagModel, DagRun
from airflow.utils.session import create_session
from airflow.utils.types import DagRunTriggeredByType
from fastapi import FastAPI, HTTPException, Request
from sqlalchemy import func, select

from mapslake.errors import MapslakeError
from mapslake.settings import Settings
from mapslake.web.dashboard.app import create_app
from mapslake.web.dashboard.visitor import Run


def create_dashboard() -> FastAPI:
    return create_app(Settings.from_environment(), _identify)


async def _identify(request: Request) -> "AirflowVisitor | None":
    try:
        user = await get_user(request, None, await bearer_scheme(request))
    except HTTPException:
        return None
    return AirflowVisitor(user, Settings.from_environment().dag_prefix)


@dataclass(frozen=True)
class AirflowVisitor:
    user: BaseUser
    prefix: str
    """The dashboard names DAGs without it."""

    @property
    def name(self) -> str:
        return str(self.user.get_name())

    def may_view(self) -> bool:
        return bool(get_auth_manager().is_authorized_dag(method="GET", user=self.user))

    def may_change(self, dag_id: str) -> bool:
        dag_id = self.prefix + dag_id
        # Not `is_authorized_custom_view`, which admits viewers whatever the method.
        return bool(
            get_auth_manager().is_authorized_dag(
                method="POST",
                access_entity=DagAccessEntity.RUN,
                details=DagDetails(id=dag_id, team_name=DagModel.get_team_name(dag_id)),
                user=self.user,
            )
        )

    def start_run(self, dag_id: str, form: dict[str, Any]) -> None:
        dag_id = self.prefix + dag_id
        # One transaction: the scheduler would pause a draining DAG that has no run yet.
        with create_session() as session:
            dag = DagModel.get_current(dag_id, session=session)
            if dag is None or dag.is_stale:
                raise MapslakeError(
                    f"Airflow has not read the DAG {dag_id} yet. Run it again in a minute."
                )
            if dag.is_paused:  # It runs what is queued, schedules nothing, and pauses again.
                DagModel.start_drain(dag_id, session=session)
            trigger_dag(
                dag_id,
                triggered_by=DagRunTriggeredByType.UI,
                triggering_user_name=self.name,
                conf=form,
                session=session,
            )

    def list_last_runs(self) -> dict[str, Run]:
        latest = select(func.max(DagRun.id)).group_by(DagRun.dag_id)
        asked_at = func.coalesce(DagRun.queued_at, DagRun.run_after)
        query = select(DagRun.dag_id, DagRun.run_id, DagRun.state, asked_at)
        with create_session() as session:
            rows = session.execute(query.where(DagRun.id.in_(latest)))
            return {
                dag_id.removeprefix(self.prefix): Run(run_id, str(state), at)
                for dag_id, run_id, state, at in rows
                if dag_id.startswith(self.prefix)
            }
