"""Runs datasets without Airflow: the same stages, in a row."""

from functools import partial

from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.outages import explain_outages
from mapslake.pipeline.foundation import run_foundation
from mapslake.pipeline.report import Report, Request, log
from mapslake.pipeline.stages import list_stages
from mapslake.pipeline.tracing import trace_run
from mapslake.registry.load import RunnableSpec
from mapslake.territories.version import has_territories


def run_dataset(lake: Lake, spec: RunnableSpec, request: Request = Request()) -> Report:
    report = Report()
    try:
        with explain_outages(), lake.lock(spec.id):
            if request.is_dry:
                from mapslake.pipeline.dry_run import try_dataset

                return try_dataset(lake, spec, request)
            request = request.name_run()
            with trace_run(lake, spec.id, request) as run_stage:
                for name, stage in list_stages(spec).items():
                    report.add(run_stage(name, partial(stage, lake, spec, request)))
                    if not report.has_work:
                        break
    except MapslakeError as error:
        report.fail(error)
    return report


def ensure_territories(lake: Lake, request: Request = Request()) -> Report:
    if has_territories(lake.db):
        return Report()
    log.info("The lake has no territories yet: loading them first.")
    return run_foundation(lake, Request(run_id=request.run_id))
