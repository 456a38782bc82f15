"""Builds one mart, in one transaction."""

import psycopg
from psycopg import sql

from mapslake.db.connection import Connection, fetch_value
from mapslake.errors import MapslakeError
from mapslake.gold.table import read_columns
from mapslake.marts.definitions import ATTRACTORS, Mart
from mapslake.marts.method import Method
from mapslake.quality.results import CheckResult, record_results
from mapslake.resources import read_sql


def build_mart(db: Connection, mart: Mart, method: Method) -> None:
    """A failure leaves the mart as it was."""
    try:
        with db.transaction():
            _replace_rows(db, mart, method)
    except (psycopg.Error, MapslakeError) as error:
        if isinstance(error, psycopg.OperationalError):
            raise
        diagnosis = getattr(error, "diag", None)
        parts = [diagnosis.message_primary, diagnosis.message_detail] if diagnosis else [str(error)]
        cause = ": ".join(filter(None, parts)).rstrip(".")
        failure = CheckResult("The mart is rebuilt", "consistency", None, "failed", detail=cause)
        record_results(db, mart.name, None, [failure])
        raise MapslakeError(
            f"gold.{mart.name} is left as it was: {cause}. "
            f"Correct its sources or {mart.path}, then run `mapslake run marts`."
        ) from None


def _replace_rows(db: Connection, mart: Mart, method: Method) -> None:
    fingerprint = None
    if mart.is_computed:
        fingerprint = fetch_value(db, "SELECT private.fingerprint_mart(%s)", [mart.name])
        if not fetch_value(db, "SELECT private.list_unmet_needs(%s)", [mart.name]):
            from mapslake.marts.dls.compute import compute_mart

            compute_mart(db, mart.name, method)
    db.execute("SELECT private.refresh_mart(%s, %s)", [mart.name, fingerprint])
    if mart.is_computed:
        db.execute("TRUNCATE private.computed_isochrones, private.computed_attractors")
    if mart.name == ATTRACTORS:
        db.execute(read_sql("marts/store_systems"))
    passed = CheckResult("The mart is rebuilt", "consistency", None, "passed")
    record_results(db, mart.name, None, [passed])
    for column, description in mart.describe_columns(read_columns(db, mart.name)).items():
        name = sql.Identifier("gold", mart.name, column)
        db.execute(sql.SQL("COMMENT ON COLUMN {} IS {}").format(name, description.description))
