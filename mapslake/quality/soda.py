"""Runs contracts with Soda on tables in DuckDB. The only module that imports Soda."""

import json
import logging
import os
from collections.abc import Iterator, Mapping
from typing import Any

import duckdb
import pandas as pd
import pyarrow as pa

from mapslake.quality.contracts import Contract, list_checks
from mapslake.quality.results import CheckResult

# Soda reads both as it is imported: it would send telemetry, and load any .env file.
os.environ["SODA_CORE_TELEMETRY_ENABLED"] = "false"
os.environ["PYTHON_DOTENV_DISABLED"] = "true"

from soda_core.common.logs import _RootCapturer
from soda_core.common.yaml import ContractYamlSource
from soda_core.contracts.contract_verification import ContractVerificationSession
from soda_duckdb import DuckDBDataSource

EXAMPLES = 10
_METRICS = {"missing": "completeness", "duplicate": "uniqueness", "invalid": "validity"}

# Soda learns of its own errors through logging. Let it, but keep its report off our log.
_soda_log = logging.getLogger("soda")
_soda_log.handlers, _soda_log.propagate = [_RootCapturer()], False
_soda_log.setLevel(logging.WARNING)


def run_contracts(
    contracts: list[Contract], tables: Mapping[str, pd.DataFrame]
) -> list[CheckResult]:
    """Return a result for every check; one that Soda passed over counts as not evaluated."""
    with duckdb.connect(config={"enable_external_access": False}) as db:
        for name, table in tables.items():
            db.register(name, pa.Table.from_pandas(table, preserve_index=False))
        return [result for contract in contracts for result in _run_contract(db, contract)]


def _run_contract(db: duckdb.DuckDBPyConnection, contract: Contract) -> Iterator[CheckResult]:
    session = ContractVerificationSession.execute(
        contract_yaml_sources=[
            ContractYamlSource.from_str(json.dumps(contract, ensure_ascii=False))
        ],
        data_source_impls=[DuckDBDataSource.from_existing_cursor(db, "batch")],
    )
    results = [result for part in session.results for result in part.check_results]
    definitions = {
        (body.get("name"), body.get("qualifier")): body
        for check in list_checks(contract)
        if isinstance(check, dict) and (body := check.get("failed_rows"))
    }
    for result in results:
        check, attributes = result.check, result.check.attributes or {}
        column = attributes.get("column", check.column_name)
        outcome = {"WARN": "warned", "EXCLUDED": "not_evaluated"}.get(result.outcome.name)
        outcome = outcome or result.outcome.name.lower()
        detail = None
        if outcome in ("failed", "warned"):
            definition = definitions.get((check.name, check.qualifier), {})
            detail = _show_examples(db, definition, column, result.threshold_value)
            detail = detail or f"Found {result.threshold_value}; wanted {check.threshold}."
        metric = attributes.get("metric") or _METRICS.get(check.type, "consistency")
        name = f"{check.column_name}: {check.name}" if check.column_name else check.name
        yield CheckResult(name, metric, column, outcome, result.threshold_value, detail)
    errors = session.get_errors()
    if errors or len(results) < len(list_checks(contract)):
        detail = "\n".join(errors) or "Soda passed over some of the contract's checks."
        yield CheckResult("The contract runs", "consistency", None, "not_evaluated", None, detail)


def _show_examples(
    db: duckdb.DuckDBPyConnection, check: dict[str, Any], column: str | None, count: float
) -> str:
    if "expression" in check:
        value = f""", ' has ', "{column}" """ if column else ""
        query = (
            "SELECT concat(file_name, ', row ', row_number, ': ', codice_istat, ' ', denominazione"
            f"{value}) FROM figures WHERE {check['expression']} ORDER BY file_name, row_number"
        )
    elif not (query := check.get("query", "")):
        return ""
    lines = [", ".join(map(str, row)) for row in db.execute(query).fetchmany(EXAMPLES)]
    return "\n".join(
        [*lines, *([f"... and {count - EXAMPLES:,.0f} more."] if count > EXAMPLES else [])]
    )
