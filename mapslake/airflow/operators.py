"""Airflow tasks around the pipeline's stages."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from airflow.providers.openlineage import conf as openlineage
from airflow.sdk import BaseOperator, Context, RetryDecision, RetryPolicy, SkipMixin
from airflow.sdk.exceptions import AirflowRescheduleException, AirflowSkipException

from mapslake.errors import MapslakeError, TransientError
from mapslake.lake import Lake, open_lake
from mapslake.pipeline.report import Report, Request
from mapslake.pipeline.stages import run_stage
from mapslake.pipeline.tracing import Stage, observe_stage
from mapslake.registry.load import Registry
from mapslake.territories.version import has_territories

log = logging.getLogger("mapslake")

FOUNDATION_WAIT = timedelta(hours=2)
FOUNDATION_POLL = timedelta(seconds=15)
_SIGNALS = (AirflowRescheduleException, AirflowSkipException)


class RetryTransientFaults(RetryPolicy):
    """Judges only what a task raises. Airflow retries one that was killed without asking."""

    def evaluate(self, exception: BaseException, *_: Any, **__: Any) -> RetryDecision:
        cause = exception.__cause__ if isinstance(exception, SystemExit) else None
        if isinstance(cause, TransientError):
            return RetryDecision.retry()
        return RetryDecision.fail()


class LakeOperator(BaseOperator, SkipMixin):
    """A task that works on the open lake. A subclass says what to do in `run_on`."""

    _can_skip_downstream = True  # Tells the scheduler to look for a recorded skip.

    def __init__(self, *, ends_idle_run: bool = False, **arguments: Any) -> None:
        """With `ends_idle_run`, the following tasks are skipped unless the report has work."""
        defaults: dict[str, Any] = {
            "retries": 4,
            "retry_delay": timedelta(minutes=1),
            "retry_exponential_backoff": 3,
            "retry_policy": RetryTransientFaults(),
            "execution_timeout": timedelta(hours=6),
        }
        super().__init__(**(defaults | arguments))
        self.ends_idle_run = ends_idle_run
        self._lineage: dict[str, Any] = {}

    def run_on(self, lake: Lake, request: Request, context: Context) -> Report:
        raise NotImplementedError

    def execute(self, context: Context) -> None:
        if self.ends_idle_run and _is_superseded(context):
            raise AirflowSkipException("This night was missed; the latest one runs in its place.")
        report = self._run_and_report(context)
        try:
            if self.ends_idle_run and not report.has_work:
                log.info("Nothing to process: the run ends here.")
                # This raises, but first records the skip, which holds even if the task then fails.
                following = [
                    task for task in self.downstream_list if isinstance(task, LakeOperator)
                ]
                self.skip(context["ti"], following)
        finally:
            _exit_on_failures(report)

    def get_openlineage_facets_on_complete(self, task_instance: object) -> object:
        """The provider also calls this for a task that failed or was skipped."""
        from mapslake.airflow.lineage import convert_lineage

        return convert_lineage(self._lineage)

    def _run_and_report(self, context: Context) -> Report:
        form = context["params"]
        request = Request(
            year=form.get("year"),
            replay=bool(form.get("replay")),
            is_offline=bool(form.get("offline")),
            run_id=context["run_id"],
            is_forced=context["dag_run"].run_type == "manual",
        )
        report = Report()
        try:
            with open_lake(may_start=False) as lake:
                work = partial(self.run_on, lake, request, context)
                job = self.dag_id.removeprefix(lake.settings.dag_prefix)
                stage = Stage(job, self.task_id, context["run_id"])
                keep = None if openlineage.is_disabled() else self._lineage.update
                report.add(observe_stage(lake, stage, work, keep, signals=_SIGNALS))
        except MapslakeError as error:
            report.fail(error)
        return report


class StageOperator(LakeOperator):
    """One stage of one dataset. The task's id names the stage."""

    def __init__(self, *, dataset: str, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.dataset = dataset

    def run_on(self, lake: Lake, request: Request, context: Context) -> Report:
        spec = Registry(lake.settings).get_runnable(self.dataset)
        if spec.needs_territories:
            _wait_for_territories(lake, context)
        return run_stage(lake, spec, self.task_id, request)


class FunctionOperator(LakeOperator):
    """A task of a fixed DAG. It has no templated field, so it shows no secret."""

    def __init__(self, *, work: Callable[[Lake, Request], Report | None], **arguments: Any) -> None:
        super().__init__(**arguments)
        self.work = work

    def run_on(self, lake: Lake, request: Request, context: Context) -> Report:
        return self.work(lake, request) or Report()


def _exit_on_failures(report: Report) -> None:
    try:
        report.raise_failures()
    except MapslakeError as error:
        # The failures are in the log already. Airflow adds a traceback to any other exception.
        raise SystemExit(1) from error


def _is_superseded(context: Context) -> bool:
    """On waking from a long sleep, Airflow starts the first missed night as well as the last."""
    run = context["dag_run"]
    is_late = datetime.now(UTC) - run.run_after > timedelta(days=1)
    return run.run_type == "scheduled" and is_late and not run.clear_number


def _wait_for_territories(lake: Lake, context: Context) -> None:
    if has_territories(lake.db):
        return
    now = datetime.now(UTC)
    if now - (context["dag_run"].start_date or now) > FOUNDATION_WAIT:
        raise MapslakeError(
            "The lake has no territories yet. Unpause the DAG `foundation`, or read its log if it "
            "failed. This dataset runs again by itself once the foundation is built."
        )
    log.info("Waiting for the DAG `foundation` to build the territories.")
    raise AirflowRescheduleException(now + FOUNDATION_POLL)
