"""Runs a delivery's Soda contracts: the shared one, and the dataset's own."""

import yaml

from mapslake.quality.contracts import DELIVERY_PATH, read_own_contract
from mapslake.quality.results import CheckResult
from mapslake.quality.soda import run_contracts
from mapslake.registry.telemetry import TelemetrySpec
from mapslake.telemetry.parsed import ParsedDelivery


def check_delivery(spec: TelemetrySpec, parsed: ParsedDelivery) -> list[CheckResult]:
    """No check looks at other deliveries, so a rebuild accepts the same ones in any order."""
    contracts = [yaml.load(DELIVERY_PATH.read_bytes(), yaml.CSafeLoader), read_own_contract(spec)]
    tables = {
        "figures": parsed.series,
        "left_out": parsed.left_out,
        "counts": parsed.counts.assign(max_rejected_pct=spec.checks.max_rejected),
    }
    return run_contracts(list(filter(None, contracts)), tables)
