"""Refuses to read figures through a spec that they were not loaded under and do not fit."""

import numpy as np
import pandas as pd

from mapslake.db.connection import Connection
from mapslake.errors import MapslakeError
from mapslake.registry.spec import DatasetSpec
from mapslake.resources import read_sql


def require_same_keys(
    db: Connection, spec: DatasetSpec, territory_ids: dict[int, int], load_id: int
) -> None:
    """`territory_ids` has one territory of each period, by the period's id."""
    level = spec.territory.level
    parameters = {
        "dataset": spec.id,
        # Trento and Bolzano may stand in for their region.
        "types": [level.rstrip("0123456789"), *["provincia"] * (level == "regione")],
        "dimensions": sorted(spec.dimensions),
        "period_ids": list(territory_ids),
        "territory_ids": list(territory_ids.values()),
        "load_id": load_id,
    }
    for (key,) in db.execute(read_sql("silver/find_other_keys"), parameters):
        raise _report(spec, key)


def require_same_type(spec: DatasetSpec, name: str, numbers: np.ndarray, texts: np.ndarray) -> None:
    """`numbers` and `texts` are the variable's values of each kind."""
    variable = spec.variables[name]
    fits = not len(numbers if variable.is_text else texts)
    if variable.type == "integer":
        fits &= bool((numbers == numbers.round()).all())
    elif variable.type == "boolean":
        fits &= bool(np.isin(numbers, (0, 1)).all())
    elif variable.type == "date":
        fits &= bool(pd.Series(texts, dtype="str").str.fullmatch(r"\d{4}-\d\d-\d\d").all())
    if not fits:
        raise _report(spec, f"type for {name}")


def _report(spec: DatasetSpec, key: str) -> MapslakeError:
    return MapslakeError(
        f"{spec.id}: some figures were loaded under a spec with another {key}. Load them again "
        f"with `mapslake run {spec.id}`; if that fails, correct the spec or retract their edition."
    )
