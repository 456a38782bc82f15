"""A run of several datasets: in which order, and on how many cores."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from mapslake.errors import MapslakeError
from mapslake.lake import Lake, open_lake
from mapslake.marts.definitions import find_mart_files
from mapslake.pipeline.foundation import run_foundation
from mapslake.pipeline.marts import MARTS, run_marts
from mapslake.pipeline.report import Request, log
from mapslake.pipeline.run import ensure_territories, run_dataset
from mapslake.pipeline.workers import open_workers
from mapslake.registry.foundation import FoundationSpec
from mapslake.registry.load import Registry, RunnableSpec
from mapslake.registry.spec import DatasetSpec
from mapslake.registry.telemetry import TelemetrySpec
from mapslake.settings import Settings
from mapslake.territories.version import has_territories

FOUNDATION = "foundation"


@dataclass
class Plan:
    request: Request
    has_foundation: bool = False
    has_marts: bool = False
    datasets: list[RunnableSpec] = field(default_factory=list)
    broken: list[str] = field(default_factory=list)

    @property
    def size(self) -> int:
        return len(self.datasets) + 1 + self.has_marts


def plan_run(settings: Settings, names: Sequence[str] | None, request: Request) -> Plan:
    """Plan the named datasets, or all of them for None."""
    registry, plan = Registry(settings), Plan(request, has_foundation=FOUNDATION in (names or ()))
    marts = {MARTS, *find_mart_files(settings.registries)} - registry.paths.keys()
    plan.has_marts = not names or bool(marts.intersection(names))
    if names:
        specs = [registry.get(n) for n in dict.fromkeys(names) if n not in (FOUNDATION, *marts)]
    else:
        specs, errors = registry.load_all()
        for error in errors.values():
            log.error("%s", error)
        plan.broken = list(errors)
    plan.has_foundation |= any(isinstance(spec, FoundationSpec) for spec in specs)
    plan.datasets = [spec for spec in specs if isinstance(spec, RunnableSpec)]
    if request.project and not all(isinstance(spec, TelemetrySpec) for spec in specs):
        raise MapslakeError("--project is only for datasets of the kind telemetry.")
    if plan.has_marts and request.files:
        raise MapslakeError(f"{MARTS} are built from the loaded datasets, and take no --file.")
    return plan


def run_plan(
    settings: Settings,
    plan: Plan,
    on_progress: Callable[[str, int], None] = lambda description, done: None,
    start_worker: Callable[[], None] | None = None,
) -> list[str]:
    """Return the names of what failed."""
    request, failed, done = plan.request.name_run(), list(plan.broken), 1
    needs_territories = plan.has_foundation or any(s.needs_territories for s in plan.datasets)
    needs_territories |= plan.has_marts
    with open_lake(settings) as lake:
        on_progress(FOUNDATION, 0)
        if plan.has_foundation and not request.is_dry:
            if run_foundation(
                lake,
                Request(
                    is_offline=request.is_offline,
                    replay=request.replay,
                    is_forced=request.is_forced,
                    run_id=request.run_id,
                ),
            ).failures:
                failed.append(FOUNDATION)
        elif needs_territories and ensure_territories(lake, request).failures:
            failed.append(FOUNDATION)
        if needs_territories and not has_territories(lake.db):
            return failed or [FOUNDATION]

        # Weights come first, so that the others' gold is built with them.
        weights = {spec.id: spec for spec in plan.datasets if _has_weights(spec)}
        others = {spec.id: spec for spec in plan.datasets if spec.id not in weights}
        with open_workers(lake, len(plan.datasets), start_worker) as share:
            for specs in (weights, others):
                on_progress(next(iter(specs), ""), done)
                for name, has_passed in share(partial(_run_one, request), specs):
                    done += 1
                    on_progress(name, done)
                    failed += [name] * (not has_passed)
        if plan.has_marts and not request.is_dry:
            on_progress(MARTS, done)
            failed += [MARTS] * bool(run_marts(lake, request).failures)
    return failed


def _has_weights(spec: RunnableSpec) -> bool:
    return isinstance(spec, DatasetSpec) and any(v.weight for v in spec.variables.values())


def _run_one(request: Request, lake: Lake, spec: RunnableSpec) -> bool:
    return not run_dataset(lake, spec, request).failures
