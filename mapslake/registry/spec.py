"""The typed form of a dataset's YAML file."""

import fnmatch
from collections import Counter
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, PrivateAttr, model_validator

from mapslake.errors import suggest_nearest
from mapslake.registry.base import Column, Name, SpecModel
from mapslake.registry.fetching import FetchSpec
from mapslake.registry.reading import ReadSpec
from mapslake.registry.territory import TerritorySpec
from mapslake.registry.variables import DimensionSpec, VariableSpec
from mapslake.statuses import status_column

RESERVED_COLUMNS = (
    *("codice_istat", "denominazione", "anno", "periodo"),
    *("territory_id", "period", "file_name", "row_number", "is_total"),
)


class FileSpec(FetchSpec):
    read: ReadSpec | None = None
    """Replaces the dataset's `read` keys for this entry."""


class ChecksSpec(SpecModel):
    coverage: float = Field(95, ge=0, le=100)
    """The least share, in per cent, of the territories that the dataset claims to cover."""
    max_row_loss: float = Field(10, ge=0, le=100)
    """The largest share, in per cent, of a period's rows that a new edition may lose."""
    max_rejected: float = Field(0, ge=0, le=100)
    """The largest share, in per cent, of rows that may be rejected."""
    total_tolerance: float = Field(0.01, ge=0)
    """How far, in per cent, the rows may be from a total that the publisher printed."""


class BaseSpec(SpecModel):
    """What every kind of dataset has: a description, and files."""

    title: str
    description: str | None = None
    publisher: str | None = None
    licence: str = "unknown"
    frequency: Literal[
        "daily", "weekly", "monthly", "quarterly", "annual", "decennial", "irregular", "never"
    ] = "irregular"
    theme: str | None = Field(None, pattern=r"^[a-z_]+(/[a-z0-9_]+){0,2}$")
    """macro/meso/micro"""
    verified: bool = False
    """A real file of this dataset loads in the tests. Otherwise it is only documented."""
    active: bool = False
    """Its DAG starts unpaused."""
    files: tuple[FileSpec, ...] = ()
    """Without any, the dataset takes files by hand."""
    read: ReadSpec = ReadSpec()

    _path: Path = PrivateAttr(Path("unnamed/dataset.yaml"))

    @property
    def path(self) -> Path:
        return self._path

    @property
    def source(self) -> str:
        return self._path.parent.name

    @property
    def id(self) -> str:
        return name_dataset(self._path)

    def find_entry(self, key: str | None, file_name: str, year: int | None) -> FileSpec:
        """Return the entry that describes a file, be it archived under an older spec or uploaded."""
        of_year = [entry for entry in self.files if year in (entry.list_years() or [year])]
        by_key = [entry for entry in of_year if entry.key == key]
        by_name = [
            entry
            for entry in of_year
            if fnmatch.fnmatch(file_name, (entry.mirror or "").replace("{year}", "*"))
        ]
        return next(iter(by_key or by_name or of_year), FileSpec())


class DatasetSpec(BaseSpec):
    """Figures about territories."""

    kind: Literal["attributes"] = "attributes"
    territory: TerritorySpec
    period: Column | None = None
    """The column of periods. Without it, the file's year, or else its download date."""
    periods_add_up: bool = False
    """A year's figure is the sum of its months or days, not the latest of them."""
    dimensions: dict[Name, DimensionSpec] = {}
    variables: dict[Name, VariableSpec] = Field(min_length=1, max_length=700)
    checks: ChecksSpec = ChecksSpec()
    publish: Literal["review", "auto", "never"] = "review"

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        columns = [*RESERVED_COLUMNS, *self.dimensions, *self.variables]
        for name, count in Counter([*columns, *map(status_column, self.variables)]).items():
            if count > 1:
                raise ValueError(f"the column name {name!r} is taken; choose another")
        for name, variable in self.variables.items():
            for part in variable.ratio or ():
                if part not in self.variables:
                    nearest = suggest_nearest(part, self.variables)
                    raise ValueError(f"the ratio {name} names no variable {part!r}.{nearest}")
                if self.variables[part].aggregation_rule != "sum":
                    raise ValueError(f"the ratio {name} needs {part} to have the rule sum")
        return self

    @property
    def stored_variables(self) -> dict[str, VariableSpec]:
        return {name: v for name, v in self.variables.items() if not v.is_derived}


def name_dataset(path: Path) -> str:
    """`registry/mef/irpef.yaml` is the dataset `mef_irpef`."""
    return f"{path.parent.name}_{path.stem}".replace("-", "_")
