"""Downloads the foundation's files and builds the territories from them."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from mapslake.batches import Batch, find_batches
from mapslake.bronze.outcomes import record_outcomes
from mapslake.db.connection import fetch_value
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.pipeline.report import Report, Request, log
from mapslake.pipeline.tracing import trace_run
from mapslake.registry.foundation import ESSENTIAL_ROLES, FoundationSpec, Role
from mapslake.registry.load import Registry
from mapslake.resources import PACKAGE

NAME = "foundation"


@dataclass(frozen=True, eq=False)
class Edition:
    """The newest batch of one spec and year, and the one before it that was good."""

    spec: FoundationSpec
    batch: Batch
    fallback: Batch | None


def run_foundation(lake: Lake, request: Request = Request()) -> Report:
    with trace_run(lake, NAME, request) as run_stage:
        report = run_stage("download", lambda: download_foundation(lake, request))
        if report.has_work:
            report.add(run_stage("build", lambda: build_foundation(lake, request)))
        elif not report.failures:
            log.info("%s: nothing new.", NAME)
    return report


def download_foundation(lake: Lake, request: Request) -> Report:
    """Archive new editions. An outage fails the run only if the build cannot do without."""
    from mapslake.bronze.download import download_batches

    if request.files:
        raise MapslakeError(
            f"{NAME} is built from several files, so it takes no --file. "
            "Put the file in a mirror folder, and set MAPSLAKE_MIRROR."
        )
    report, specs = Report(), Registry(lake.settings).load_foundation()
    with lake.lock(NAME):
        failures = [
            (spec, failure)
            for spec in (() if request.replay or request.is_offline else specs)
            for failure in download_batches(lake, spec, run_id=request.run_id).failures
        ]
        editions = _find_editions(lake, specs)
        missing = _find_missing(editions)
        for spec, failure in failures:
            if missing & set(spec.tables) and not spec.live:
                report.fail(failure)
            else:
                log.warning("%s The territories do without it for now.", failure)
        if missing and not report.failures:
            report.fail(_explain_missing(lake, specs, missing))
        report.has_work = not missing and (request.replay or _is_stale(lake, editions))
    return report


def build_foundation(lake: Lake, request: Request) -> Report:
    """Build from the newest editions. A failure leaves the last good territories in place."""
    report, specs = Report(), Registry(lake.settings).load_foundation()
    with lake.lock(NAME):
        editions = _find_editions(lake, specs)
        if missing := _find_missing(editions):
            report.fail(_explain_missing(lake, specs, missing))
        elif request.replay or _is_stale(lake, editions):
            from mapslake.pipeline.foundation_build import build_from_editions

            _warn_of_missing_files(specs, editions)
            try:
                report.has_work = build_from_editions(lake, editions, _fingerprint(editions))
            except MapslakeError as error:
                report.fail(error)
            for spec in specs:
                record_outcomes(lake, spec.id)
    return report


def _find_editions(lake: Lake, specs: list[FoundationSpec]) -> list[Edition]:
    by_id = {spec.id: spec for spec in specs}
    editions: dict[tuple[str, int], Edition] = {}
    for batch in find_batches(lake, "dataset = ANY(%s) AND status <> 'retracted'", list(by_id)):
        key, fallback = (batch.dataset, batch.year or 0), None
        if earlier := editions.get(key):
            fallback = earlier.batch if earlier.batch.status == "loaded" else earlier.fallback
        editions[key] = Edition(by_id[batch.dataset], batch, fallback)
    return [editions[key] for key in sorted(editions)]


def _find_missing(editions: list[Edition]) -> set[Role]:
    return set(ESSENTIAL_ROLES) - {role for edition in editions for role in edition.spec.tables}


def _explain_missing(lake: Lake, specs: list[FoundationSpec], missing: set[Role]) -> MapslakeError:
    wanted = [
        f"{role} ({' or '.join(_list_mirror_names(specs, role))})" for role in sorted(missing)
    ]
    mirror = lake.settings.mirror
    step = f"Put them in {mirror}, then run" if mirror else "Run"
    return MapslakeError(
        f"{NAME}: the territories need these files: {'; '.join(wanted)}. "
        f"{step} `mapslake run {NAME}`."
    )


def _warn_of_missing_files(specs: list[FoundationSpec], editions: list[Edition]) -> None:
    present = {edition.spec.id for edition in editions}
    missing = [
        f"{spec.title} ({spec.id})"
        for spec in specs
        if spec.id not in present and not set(spec.tables) <= set(ESSENTIAL_ROLES)
    ]
    if missing:
        log.warning("%s: building without these optional files: %s.", NAME, "; ".join(missing))


def _list_mirror_names(specs: list[FoundationSpec], role: str) -> list[str]:
    of_role = [spec for spec in specs if role in spec.tables]
    return [f"{s.source}/{entry.mirror}" for s in of_role for entry in s.files if entry.mirror]


def _is_stale(lake: Lake, editions: list[Edition]) -> bool:
    query = "SELECT fingerprint FROM silver.foundation_builds ORDER BY id DESC LIMIT 1"
    return bool(fetch_value(lake.db, query) != _fingerprint(editions))


def _fingerprint(editions: list[Edition]) -> str:
    digest = hashlib.sha256()
    for edition in editions:
        rules = edition.spec.model_dump_json(
            include={"tables", "date", "languages", "additions", "read"}
        )
        digest.update(f"{edition.batch.id} {edition.batch.files} {rules}".encode())
    code = [*Path(__file__).parent.glob("foundation*.py"), *PACKAGE.glob("territories/build/*.py")]
    for path in sorted(code):
        digest.update(path.read_bytes())
    return digest.hexdigest()
