"""The typed form of a dataset's YAML file."""

import re
from collections import Counter
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, PrivateAttr, model_validator

from mapslake.errors import suggest_nearest
from mapslake.registry.addresses import fill
from mapslake.registry.base import Name, SpecModel
from mapslake.registry.fetching import FetchSpec
from mapslake.registry.reading import ReadSpec
from mapslake.registry.shaping import PLACEHOLDER, CellKeys, PeriodKeys, PeriodSpec, Where
from mapslake.registry.territory import TerritorySpec
from mapslake.registry.variables import (
    Aggregate,
    DimensionSource,
    DimensionSpec,
    VariableSource,
    VariableSpec,
)
from mapslake.statuses import status_column

RESERVED_COLUMNS = (
    *("codice_istat", "denominazione", "anno", "periodo"),
    *("territory_id", "period", "file_name", "row_number", "is_total"),
    *("period_id", "area_id", "is_carried"),
    *("xmin", "xmax", "cmin", "cmax", "ctid", "tableoid"),  # PostgreSQL's own.
)


class FileSpec(FetchSpec):
    read: ReadSpec | None = None
    """Replaces the dataset's `read` keys for this entry."""


class DatasetFileSpec(FileSpec, CellKeys):
    """An entry of `files`, with whatever differs from the rest of the dataset."""

    territory: TerritorySpec | None = None
    """Overrides these keys of the dataset's `territory`."""
    period: PeriodKeys | None = None
    """Replaces the dataset's `period`."""
    where: Where | None = None
    """Replaces the dataset's `where`."""
    dimensions: dict[Name, DimensionSource] = Field(default_factory=dict)
    """Overrides these keys of the dataset's dimensions."""
    variables: dict[Name, VariableSource | None] = Field(default_factory=dict)
    """Overrides these keys of the dataset's variables. Null for one that these files lack."""


class ChecksSpec(SpecModel):
    coverage: float = Field(default=95, ge=0, le=100)
    """The least share, in per cent, of the territories that the dataset claims to cover."""
    max_row_loss: float = Field(default=10, ge=0, le=100)
    """The largest share, in per cent, of a period's rows that a new edition may lose."""
    max_rejected: float = Field(default=0, ge=0, le=100)
    """The largest share, in per cent, of rows that may be rejected."""
    total_tolerance: float = Field(default=0.01, ge=0)
    """How far, in per cent, the rows may be from a total that the publisher printed."""


class BaseSpec(SpecModel):
    """What every kind of dataset has: a description, and files."""

    title: str
    """The dataset's name, for people."""
    description: str | None = None
    """What the figures are, and what to know before using them."""
    publisher: str | None = None
    """Who publishes the files."""
    licence: str = "unknown"
    """The publisher's licence, such as CC-BY-4.0."""
    frequency: Literal[
        "daily", "weekly", "monthly", "quarterly", "annual", "decennial", "irregular", "never"
    ] = "irregular"
    """How often the publisher issues an edition."""
    theme: str | None = Field(default=None, pattern=r"^[a-z_]+(/[a-z0-9_]+){0,2}$")
    """macro/meso/micro"""
    verified: bool = False
    """A real file of this dataset loads in the tests. Otherwise it is only documented."""
    active: bool = False
    """Its DAG starts unpaused."""
    files: tuple[FileSpec, ...] = ()
    """Without any, the dataset takes files by hand."""
    read: ReadSpec = ReadSpec()
    """Where the table is in a file."""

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

    @property
    def needs_territories(self) -> bool:
        return True

    def find_entry(self, key: str | None, file_name: str, year: int | None) -> FileSpec:
        """Return the entry that describes a file, even one uploaded or of an older spec."""
        of_year = [entry for entry in self.files if not entry.years or year in entry.list_years()]
        by_key = [entry for entry in of_year if entry.key == key]
        # A name with the wrong year still tells the entries apart.
        by_name = [
            entry
            for known_year in (year, None)
            for entry in of_year
            if fnmatch(file_name.lower(), _to_pattern(entry.mirror or "", known_year))
        ]
        return next(iter(by_key or by_name or of_year), FileSpec())


class DatasetSpec(BaseSpec, CellKeys):
    """Figures about territories."""

    kind: Literal["attributes"] = "attributes"
    """The default kind: figures about territories."""
    files: tuple[DatasetFileSpec, ...] = ()
    """Without any, the dataset takes files by hand."""
    territory: TerritorySpec
    """How a row names its place."""
    period: PeriodKeys = PeriodSpec()
    """The column of periods, or the one period. Without it, the file's year or download date."""
    where: Where = Field(default_factory=dict)
    """The conditions of the rows to load. The others are set aside."""
    rows: Literal["figures", "parts", "list", "complete_list"] = "figures"
    """What a row is: a territory's figures; a part of them, to be added up; or one facility. In a
    complete list, a covered territory with no row has zero."""
    periods_add_up: bool = False
    """A year's figure is the sum of its months or days, not the latest of them."""
    dimensions: dict[Name, DimensionSpec] = Field(default_factory=dict)
    """What the figures are divided by, such as sex or age class."""
    variables: dict[Name, VariableSpec] = Field(min_length=1, max_length=700)
    """What is measured, by the name that it has in gold."""
    checks: ChecksSpec = ChecksSpec()
    """The limits past which an edition is refused."""
    publish: Literal["review", "auto", "never"] = "review"
    """Whether a release goes to CKAN after approval, at once, or never."""
    privacy: Literal["public", "personal"] = "public"
    """With `personal`, neither the dataset nor a mart made from it can be approved or published."""

    @model_validator(mode="before")
    @classmethod
    def _inherit_territory(cls, content: Any) -> Any:
        """Complete an entry's `territory`, so that it is validated as a whole."""

        def complete(entry: Any) -> Any:
            if isinstance(entry, dict) and isinstance(entry.get("territory"), dict):
                return entry | {"territory": content["territory"] | entry["territory"]}
            return entry

        if isinstance(content.get("territory"), dict) and isinstance(content.get("files"), list):
            return content | {"files": [complete(entry) for entry in content["files"]]}
        return content

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        columns = [*RESERVED_COLUMNS, *self.dimensions, *self.variables]
        for name, count in Counter([*columns, *map(status_column, self.variables)]).items():
            if count > 1:
                raise ValueError(f"the column name {name!r} is taken; choose another")
        for name, variable in self.variables.items():
            if variable.weight and self.territory.level != "comune":
                raise ValueError(f"{name} is a weight, which needs figures by comune")
            for part in variable.ratio or ():
                if part not in self.variables:
                    nearest = suggest_nearest(part, self.variables)
                    raise ValueError(f"the ratio {name} names no variable {part!r}.{nearest}")
                if self.variables[part].aggregation_rule != "sum":
                    raise ValueError(f"the ratio {name} needs {part} to have the rule sum")
        return self

    @model_validator(mode="after")
    def _check_shaping(self) -> Self:
        for entry in self.files:
            if entry.territory and entry.territory.level != self.territory.level:
                raise ValueError("all the files of a dataset have the same territory level")
            for own, known in (
                (entry.variables, self.stored_variables),
                (entry.dimensions, self.dimensions),
            ):
                if unknown := sorted(set(own) - set(known)):
                    nearest = suggest_nearest(unknown[0], known)
                    raise ValueError(f"a files entry names an unknown {unknown[0]!r}.{nearest}")
        for name, variable in self.stored_variables.items():
            if self.rows != "figures" and not variable.natural_aggregate:
                raise ValueError(f"rows repeat, so {name} needs the rule sum or an `aggregate`")
        overrides = [v for entry in self.files for v in entry.variables.values() if v]
        for header in (h for v in (*self.variables.values(), *overrides) for h in v.column or ()):
            names = PLACEHOLDER.findall(header)
            if (
                set(names) - {"year", "year-1", "period", *self.dimensions}
                or len(set(names)) < len(names)
                or ("year-1" in names and "year" not in names)
            ):
                raise ValueError(
                    f"in {header!r}, braces may hold period, a dimension's name, year, or "
                    "year-1 beside year, once each"
                )
        return self

    def find_aggregate(self, name: str) -> Aggregate | None:
        """Return how a variable's rows become one figure, or None if it has one row for each."""
        variable = self.variables[name]
        return variable.aggregate if self.rows == "figures" else variable.natural_aggregate

    def is_spread(self, dimension: str) -> bool:
        """Say whether a dimension is in the headers, and so has no column of its own."""
        return any(f"{{{dimension}}}" in h for v in self.variables.values() for h in v.column or ())

    @property
    def is_list(self) -> bool:
        return self.rows in ("list", "complete_list")

    def apply_entry(self, entry: FileSpec) -> Self:
        """Return the spec as it holds for one entry's files, with the stored variables only."""
        own = entry if isinstance(entry, DatasetFileSpec) else DatasetFileSpec()
        cell_keys = _given(self, CellKeys) | _given(own, CellKeys)
        variables = {
            name: variable.model_copy(
                update=cell_keys
                | _given(variable, CellKeys)
                | ({"scale": 1} if variable.ratio else {})
                | _given(source, VariableSource)
            )
            for name, variable in self.stored_variables.items()
            if (source := own.variables.get(name, VariableSource()))
        }
        dimensions = {
            name: dimension.model_copy(
                update=_given(own.dimensions.get(name, DimensionSource()), DimensionSource)
            )
            for name, dimension in self.dimensions.items()
        }
        replaced = {
            "read": entry.read,
            "territory": own.territory,
            "period": own.period,
            "where": own.where,
            "variables": variables,
            "dimensions": dimensions,
        }
        return self.model_copy(update={k: v for k, v in replaced.items() if v is not None})

    @property
    def stored_variables(self) -> dict[str, VariableSpec]:
        return {name: v for name, v in self.variables.items() if not v.is_derived}


def _to_pattern(mirror: str, year: int | None) -> str:
    return re.sub(r"\{[^{}]*\}", "*", fill(mirror, year) if year else mirror).lower()


def _given(model: SpecModel, keys: type[SpecModel]) -> dict[str, Any]:
    """Return those of a model's keys that its YAML gave."""
    return {key: getattr(model, key) for key in model.model_fields_set & set(keys.model_fields)}


def name_dataset(path: Path) -> str:
    """`registry/mef/irpef.yaml` is the dataset `mef_irpef`."""
    return f"{path.parent.name}_{path.stem}".replace("-", "_")
