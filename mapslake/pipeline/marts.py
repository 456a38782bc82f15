"""Brings the marts up to date."""

from mapslake.errors import MapslakeError
from mapslake.gold.table import read_columns
from mapslake.lake import Lake
from mapslake.marts.build import build_mart
from mapslake.marts.definitions import Mart, read_marts
from mapslake.marts.method import read_method
from mapslake.marts.store import Build, is_stale, read_builds, store_definitions
from mapslake.marts.validate import validate_mart
from mapslake.pipeline.catalogue import catalogue_job
from mapslake.pipeline.refresh import is_gold_stale
from mapslake.pipeline.report import Report, Request, log
from mapslake.pipeline.run import run_dataset
from mapslake.pipeline.tracing import trace_run
from mapslake.registry.load import Registry
from mapslake.registry.spec import DatasetSpec

MARTS = "marts"
_MAX_PASSES = 3


def run_marts(lake: Lake, request: Request = Request()) -> Report:
    with trace_run(lake, MARTS, request) as run:
        report = run("build", lambda: build_marts(lake, request))
    if report.has_work:
        catalogue_job(lake, MARTS, request)
    return report


def build_marts(lake: Lake, request: Request) -> Report:
    """Rebuild what is stale, and then what has gone stale meanwhile."""
    report, registry = Report(), Registry(lake.settings)
    try:
        marts = read_marts(lake.settings.registries)
        _refresh_sources(lake, registry, marts)
    except MapslakeError as error:
        report.fail(error)
        return report
    with lake.lock(MARTS):
        store_definitions(lake.db, marts)
        blocked: set[str] = set()
        for turn in range(_MAX_PASSES):
            for name, mart in marts.items():
                if name in blocked or blocked.intersection(mart.parents):
                    blocked.add(name)
                elif (request.replay and not turn) or is_stale(lake.db, name):
                    try:
                        validate_mart(mart, marts, registry)
                        if _build(lake, mart):
                            report.has_work = True
                            continue
                    except MapslakeError as error:
                        report.fail(error)
                    blocked.add(name)
    if not (report.has_work or report.failures):
        log.info("%s: nothing new.", MARTS)
    builds = read_builds(lake.db)
    for name in marts:
        if name in builds and builds[name].missing:
            log.warning("gold.%s is empty. %s", name, explain_missing(builds[name], builds))
    return report


def explain_missing(build: Build, builds: dict[str, Build]) -> str:
    def expand(need: str) -> list[str]:
        table = need.partition(".")[0]
        if table == "comuni_anagrafica":
            return ["the boundaries of comuni (foundation)"]
        if table in builds and builds[table].missing:
            return [step for inner in builds[table].missing for step in expand(inner)]
        return [" or ".join(name.partition(".")[0] for name in need.split(" or "))]

    needs = dict.fromkeys(step for need in build.missing for step in expand(need))
    return f"It needs {'; '.join(needs)}. Load that with `mapslake run`."


def _refresh_sources(lake: Lake, registry: Registry, marts: dict[str, Mart]) -> None:
    """A table still on yesterday's comuni would give a merged comune one part's figure."""
    loaded = {name for (name,) in lake.db.execute("SELECT dataset FROM silver.gold_builds")}
    wanted = {dataset for mart in marts.values() for dataset in mart.datasets}
    for spec in map(registry.get, sorted(loaded & wanted & registry.paths.keys())):
        if isinstance(spec, DatasetSpec) and is_gold_stale(lake, spec):
            run_dataset(lake, spec, Request(is_offline=True))
            if is_gold_stale(lake, spec):
                raise MapslakeError(
                    f"{MARTS}: left as they were, since gold.{spec.id} is out of date and cannot "
                    f"be rebuilt. `mapslake run {spec.id}` says why."
                )


def _build(lake: Lake, mart: Mart) -> bool:
    paths = Registry(lake.settings).paths
    if absent := [t for t in mart.joined if t in paths and not read_columns(lake.db, t)]:
        log.warning("gold.%s is not built. Run `mapslake run %s`.", mart.name, " ".join(absent))
        return False
    build_mart(lake.db, mart, read_method(lake.settings.registries))
    if row_count := read_builds(lake.db)[mart.name].row_count:
        log.info("%s: gold.%s is up to date (%s rows).", MARTS, mart.name, f"{row_count:,}")
    return True
