"""Figures on the territories that their publisher used."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from mapslake.reconcile.rules import Cells
from mapslake.statuses import Status, status_column


@dataclass(frozen=True)
class Geography:
    on_date: date
    territory_ids: frozenset[int]
    """Those that have a row, even a blank one."""


@dataclass(frozen=True)
class Figures:
    rows: pd.DataFrame
    """`territory_id`, `period`, the dimensions, and each variable with its `_status`."""
    geographies: dict[str, Geography]
    """By period."""
    level: str = "comune"
    dimensions: tuple[str, ...] = ()

    def get_cells(self, variable: str) -> Cells:
        if variable not in self.rows:  # Older editions may lack a column.
            size = len(self.rows)
            return Cells(np.full(size, np.nan), np.full(size, Status.incomplete, np.int8))
        return Cells(self.rows[variable].to_numpy(), self.rows[status_column(variable)].to_numpy())


@dataclass(frozen=True)
class Snapshot:
    """The population or area of comuni on one day."""

    reference_date: date
    source: str
    geography: Geography
    values: pd.Series
    """By territory id."""
    is_last_resort: bool = False
    """Used only for groups that no other snapshot can weigh."""
