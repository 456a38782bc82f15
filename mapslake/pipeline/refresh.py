"""The `refresh_gold` stage: rebuilds the stale years of a gold table, in one transaction."""

from mapslake.db.connection import fetch_value
from mapslake.errors import MapslakeError
from mapslake.gold.table import add_key, describe_table, list_columns, read_columns, reshape_table
from mapslake.lake import Lake
from mapslake.pipeline.fingerprints import fingerprint_batches, fingerprint_gold_years
from mapslake.pipeline.report import Report, Request, log
from mapslake.quality.results import CheckResult, record_results
from mapslake.registry.spec import DatasetSpec

_CONSERVATION = "Gold is rebuilt and adds up to silver"


def is_gold_stale(lake: Lake, spec: DatasetSpec) -> bool:
    return fingerprint_gold_years(lake.db, spec) != _read_builds(lake, spec)


def refresh_gold(lake: Lake, spec: DatasetSpec, request: Request) -> Report:
    wanted, built = fingerprint_gold_years(lake.db, spec), _read_builds(lake, spec)
    if wanted == built and not (request.replay and wanted):
        return Report()
    if wanted.keys() == built.keys() and not _is_spec_proven(lake, spec):
        log.warning("%s: no edition has loaded under this spec, so gold stays as it was.", spec.id)
        return Report()
    report = Report()
    try:
        with lake.db.transaction():
            years = _rebuild(lake, spec, request, wanted, built)
    except MapslakeError as error:
        result = CheckResult(_CONSERVATION, "consistency", None, "failed", detail=str(error))
        record_results(lake.db, spec.id, None, [result])
        report.fail(error)
        return report
    result = CheckResult(_CONSERVATION, "consistency", None, "passed")
    record_results(lake.db, spec.id, None, [result])
    removed = ", ".join(map(str, sorted(built.keys() - wanted.keys())))
    done = [f"{years or 'no year'} rebuilt", *([f"{removed} removed"] if removed else [])]
    log.info("%s: gold.%s is up to date (%s).", spec.id, spec.id, "; ".join(done))
    return Report(has_work=True)


def _is_spec_proven(lake: Lake, spec: DatasetSpec) -> bool:
    """A misspelt variable must not replace a good column of gold with an empty one."""
    query = (
        "SELECT EXISTS (SELECT FROM bronze.batches"
        " WHERE dataset = %s AND status = 'loaded' AND fingerprint = %s)"
    )
    return bool(fetch_value(lake.db, query, [spec.id, fingerprint_batches(lake, spec)]))


def _read_builds(lake: Lake, spec: DatasetSpec) -> dict[int, str]:
    """Nothing counts as built if somebody dropped the table."""
    query = "SELECT year, fingerprint FROM silver.gold_builds WHERE dataset = %s"
    return (
        dict(lake.db.execute(query, [spec.id]).fetchall()) if read_columns(lake.db, spec.id) else {}
    )


def _rebuild(
    lake: Lake, spec: DatasetSpec, request: Request, wanted: dict[int, str], built: dict[int, str]
) -> str:
    from mapslake.gold.rows import build_year, replace_years
    from mapslake.silver.read import list_editions, read_figures
    from mapslake.silver.weights import open_reconciler

    db = lake.db
    query = (
        "SELECT bool_or(length(label) > 4) FROM silver.periods JOIN silver.editions"
        " ON period_id = id AND closed_by IS NULL WHERE dataset = %s"
    )
    columns = list_columns(spec, has_short_periods=bool(fetch_value(db, query, [spec.id])))
    if is_reshaped := columns != read_columns(db, spec.id):
        reshape_table(db, spec, columns)
        built = {}
    describe_table(db, spec)
    stale = [
        year
        for year in wanted
        if wanted[year] != built.get(year) or (request.replay and request.year in (None, year))
    ]
    kept = [year for year in wanted if year not in stale]
    db.execute(
        "DELETE FROM silver.gold_builds WHERE dataset = %s AND year <> ALL (%s)", [spec.id, kept]
    )
    reconciler = open_reconciler(db)
    years = (
        build_year(reconciler, spec, read_figures(db, spec, list_editions(db, spec.id, [y])), y)
        for y in stale
    )
    for year, row_count in replace_years(db, spec.id, list(columns), kept, years).items():
        db.execute(
            "INSERT INTO silver.gold_builds VALUES (%s, %s, %s, %s)",
            [spec.id, year, wanted[year], row_count],
        )
    if is_reshaped:
        add_key(db, spec, columns)
    return ", ".join(map(str, stale))
