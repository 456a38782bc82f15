"""Carried cells in the types that readers expect."""

from typing import Any

import pandas as pd

from mapslake.registry.variables import VariableSpec
from mapslake.statuses import STATUS_NAMES, status_column


def present_variable(rows: pd.DataFrame, name: str, variable: VariableSpec) -> dict[str, Any]:
    """Return a variable's column in its own type, and its status by name."""
    numbers = rows[name].to_numpy()
    values: Any = rows[name]
    if variable.is_text:
        values = values.astype("str")
    elif variable.carried_type == "integer":
        values = pd.array(numbers.round(), dtype="Int64")
    elif variable.carried_type == "boolean":  # Summed flags say whether any predecessor had it.
        values = pd.arrays.BooleanArray(numbers > 0, pd.isna(numbers))
    statuses = pd.Categorical.from_codes(rows[status_column(name)], STATUS_NAMES)
    return {name: values, status_column(name): statuses}
