"""Carried cells in the types that readers expect."""

from typing import Any

import numpy as np
import pandas as pd

from mapslake.registry.variables import VariableSpec
from mapslake.statuses import STATUS_NAMES, status_column

_STATUS_TYPE = pd.CategoricalDtype(STATUS_NAMES)


def present_variable(rows: pd.DataFrame, name: str, variable: VariableSpec) -> dict[str, Any]:
    return present_cells(
        name, rows[name].to_numpy(), rows[status_column(name)].to_numpy(), variable
    )


def present_cells(
    name: str, values: np.ndarray, statuses: np.ndarray, variable: VariableSpec
) -> dict[str, Any]:
    """Return a variable's column in its own type, and its status by name."""
    typed: Any = values
    if variable.is_text:
        typed = pd.array(values, dtype="str")
    elif variable.carried_type == "integer":
        whole = np.nan_to_num(values).round().astype("int64")
        typed = pd.arrays.IntegerArray(whole, np.isnan(values))
    elif variable.carried_type == "boolean":  # Summed flags say whether any predecessor had it.
        typed = pd.arrays.BooleanArray(values > 0, np.isnan(values))
    return {name: typed, status_column(name): name_statuses(statuses)}


def name_statuses(statuses: np.ndarray) -> pd.Categorical:
    return pd.Categorical.from_codes(statuses, dtype=_STATUS_TYPE, validate=False)
