"""A dataset's Soda contracts: the shared one, one made from its spec, and its own."""

import json
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import yaml

from mapslake.errors import SpecError
from mapslake.registry.spec import BaseSpec, DatasetSpec
from mapslake.registry.variables import VariableSpec
from mapslake.resources import BUNDLED

Contract = dict[str, Any]
DATASET = "batch/main/figures"
SHARED_PATH = BUNDLED / "soda_checks" / "shared" / "batch.yaml"
DELIVERY_PATH = SHARED_PATH.with_name("delivery.yaml")


def list_contracts(spec: DatasetSpec) -> list[Contract]:
    shared = yaml.load(SHARED_PATH.read_bytes(), yaml.CSafeLoader)
    for name, variable in spec.variables.items():
        shared["checks"].extend(_check_values(name, variable))
    own = read_own_contract(spec)
    return [shared, own] if own else [shared]


def find_own_contract(spec: BaseSpec) -> Path | None:
    """Return `soda_checks/<dataset>.yaml` from beside the spec's registry, or the bundled one."""
    roots = (spec.path.resolve().parents[2], BUNDLED)
    paths = (root / "soda_checks" / f"{spec.id}.yaml" for root in roots)
    return next((path for path in paths if path.is_file()), None)


def read_own_contract(spec: BaseSpec) -> Contract | None:
    """Soda ignores a misspelt key, and with it a check, so the file must fit Soda's schema."""
    path = find_own_contract(spec)
    if path is None:
        return None
    import jsonschema

    try:
        contract = {"columns": [], **yaml.safe_load(path.read_bytes()), "dataset": DATASET}
    except (yaml.YAMLError, TypeError) as error:
        raise SpecError(f"{path}: not a Soda contract in YAML: {error}") from None
    soda = find_spec("soda_core")  # Importing it would take a second.
    assert soda and soda.origin
    schema = json.loads(
        next(Path(soda.origin).parent.glob("contracts/*_schema_*.json")).read_bytes()
    )
    schema["properties"]["columns"]["items"]["unevaluatedProperties"] = False
    faults = jsonschema.Draft202012Validator(schema).iter_errors(contract)
    if fault := jsonschema.exceptions.best_match(faults):
        raise SpecError(f"{path}: at {fault.json_path}: {fault.message}")
    return contract


def list_checks(contract: Contract) -> list[Any]:
    columns = contract.get("columns") or []
    return [check for part in (contract, *columns) for check in part.get("checks") or []]


def _check_values(name: str, variable: VariableSpec) -> Iterator[Contract]:
    column, demands = f'"{name}"', {}
    if variable.min is not None:
        demands[f"at least {variable.min:g}"] = f"{column} < {variable.min!r}"
    if variable.max is not None:
        demands[f"at most {variable.max:g}"] = f"{column} > {variable.max!r}"
    if variable.allowed:
        allowed = ", ".join(map(_quote, variable.allowed))
        demands[f"one of {allowed}"] = f"{column} NOT IN ({allowed})"
    if variable.pattern:
        text = f"{column}::bigint::text" if variable.type == "integer" else f"{column}::text"
        matches = f"regexp_full_match({text}, {_quote(variable.pattern)})"
        demands[f"of the form {variable.pattern}"] = f"NOT {matches}"
    if demands:
        check = {
            "name": f"{name} is {' and '.join(demands)}",
            "qualifier": f"values_{name}",
            "attributes": {"metric": "validity", "column": name},
            "expression": " OR ".join(demands.values()),
        }
        yield {"failed_rows": check}


def _quote(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
