"""A table, with what its reader must know about it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from mapslake.research.places import Places
from mapslake.statuses import STATUS_NAMES, Status


@dataclass(frozen=True, eq=False)
class Result:
    table: pd.DataFrame
    codebook: dict[str, Any]
    """Plain JSON. It repeats the summary, the notes and the warnings."""
    places: Places

    @property
    def summary(self) -> str:
        """One line on the cells that are not plainly observed."""
        return str(self.codebook["summary"])

    @property
    def notes(self) -> list[str]:
        """Choices that were made for the user."""
        return list(self.codebook["notes"])

    @property
    def warnings(self) -> list[str]:
        """What was asked for and is not there, or is not comparable."""
        return list(self.codebook["warnings"])


def summarise(statuses: list[np.ndarray], places: Places) -> str:
    counts = np.zeros(len(Status), int)
    for column in statuses:
        counts += np.bincount(column, minlength=len(Status))
    others = [f"{n:,} {name}" for name, n in zip(STATUS_NAMES[1:], counts[1:], strict=True) if n]
    where = f"{counts.sum():,} cells by {places.areas.level} of {places.areas.on_date}"
    if not others:
        return f"{where}: all observed."
    return f"{where}: {counts[Status.observed]:,} observed, {', '.join(others)}."
