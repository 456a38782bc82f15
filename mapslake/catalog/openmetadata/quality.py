"""Checks as test cases, and metrics as custom properties."""

import hashlib
import re
from datetime import UTC, datetime
from urllib.parse import quote

from mapslake.catalog.lineage.state import State
from mapslake.catalog.openmetadata.entities import Entity, patch
from mapslake.catalog.openmetadata.progress import recall, remember
from mapslake.catalog.openmetadata.properties import define_properties
from mapslake.catalog.openmetadata.server import Json, Server, count_milliseconds
from mapslake.catalog.openmetadata.standing import Check
from mapslake.db.connection import Connection, fetch_value
from mapslake.territories.build.integrity import ASSERTIONS, find_violations

_CASES = "dataQuality/testCases"
_DIMENSIONS = ("completeness", "uniqueness", "validity", "consistency", "integrity")


def send_checks(server: Server, table: Entity, checks: list[Check]) -> None:
    db, key = server.lake.db, f"{table.id}/checks"
    sent: Json = recall(db, key) or {}
    wanted = {_name_case(check): check for check in checks}
    try:
        for name, check in wanted.items():
            result, case = _write_result(check), sent.get(name)
            if case and case["timestamp"] == result["timestamp"]:
                continue
            if not (case and _send_result(server, case["name"], result, allow=[404])):
                case = {"name": _make_case(server, table, name, check)}
                _send_result(server, case["name"], result, allow=[])
            sent[name] = case | {"timestamp": result["timestamp"]}
        # With no check at all the file could not be read, and the last results stand.
        for name in sent.keys() - wanted.keys() if checks else ():
            path = f"{_CASES}/name/{quote(sent[name]['name'], safe='')}"
            server.call("DELETE", path, allow=[404], recursive="true")
            del sent[name]
    finally:
        remember(db, key, sent)


def send_metrics(server: Server, table: Entity, metrics: Json) -> None:
    known = {name: value for name, value in metrics.items() if value is not None}
    define_properties(server, known)
    others = {k: v for k, v in (table.content.get("extension") or {}).items() if k not in metrics}
    patch(server, table, {"extension": others | known})


def send_row_count(server: Server, table: Entity, state: State) -> None:
    key = f"{table.id}/profile"
    if state.row_count is not None and recall(server.lake.db, key) != state.version:
        profile = {
            "timestamp": count_milliseconds(state.changed_at),
            "rowCount": state.row_count,
            "columnCount": len(table.children),
        }
        server.call("PUT", f"tables/{table.id}/tableProfile", {"tableProfile": profile})
        remember(server.lake.db, key, state.version)


def examine_foundation(db: Connection) -> tuple[list[Check], Json]:
    violations, now = find_violations(db), datetime.now(UTC)
    checks = [
        Check(
            name.replace("_", " "), "integrity", None, 1, int(name in violations), 0, 0, None, now
        )
        for name in ASSERTIONS
    ]
    query = (
        "SELECT count(*) FROM silver.territories"
        " WHERE type_code = 'comune' AND daterange(valid_from, valid_to) @> current_date"
    )
    return checks, {
        "activeComuni": fetch_value(db, query),
        "integrityViolations": sum(map(len, violations.values())),
    }


def _name_case(check: Check) -> str:
    words = re.sub(r"[^a-z0-9]+", "_", check.name.lower()).strip("_")
    return f"{words[:80]}_{hashlib.sha256(check.name.encode()).hexdigest()[:6]}"


def _make_case(server: Server, table: Entity, name: str, check: Check) -> str:
    is_on_column = check.column in [column["name"] for column in table.children]
    level = "column" if is_on_column else "table"
    metric = check.metric if check.metric in _DIMENSIONS else "validity"
    definition = {
        "name": f"mapslake_{level}_{metric}",
        "description": f"A check of {metric}, which mapslake runs before it loads.",
        "entityType": level.upper(),
        "testPlatforms": ["Other" if metric == "integrity" else "Soda"],
        "dataQualityDimension": metric.title(),
    }
    server.make_once("dataQuality/testDefinitions", definition)
    link = table.name + (f"::columns::{check.column}" if is_on_column else "")
    body = {
        "name": name,
        "displayName": check.name,
        "testDefinition": definition["name"],
        "entityLink": f"<#E::table::{link}>",
    }
    return str(server.put(_CASES, body)["fullyQualifiedName"])


def _write_result(check: Check) -> Json:
    status = "Failed" if check.failed else "Aborted" if check.not_evaluated else "Success"
    faults = check.failed + check.not_evaluated + check.warned
    text = f"Passed {check.evaluations - faults} of {check.evaluations} times."
    if faults:
        text += f" Not in {check.years_at_fault}." if check.years_at_fault else ""
        text += " The details are in the lake's quality.check_results."
    counts = {"failed": check.failed, "warned": check.warned, "evaluations": check.evaluations}
    return {
        "timestamp": count_milliseconds(check.checked_at),
        "testCaseStatus": status,
        "result": text,
        "testResultValue": [{"name": name, "value": str(n)} for name, n in counts.items()],
    }


def _send_result(server: Server, case: str, result: Json, allow: list[int]) -> bool:
    path = f"{_CASES}/testCaseResults/{quote(case, safe='')}"
    return server.call("POST", path, result, allow=allow) is not None
