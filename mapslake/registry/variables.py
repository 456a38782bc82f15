"""The `variables` and `dimensions` keys: what is measured."""

from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from mapslake.registry.base import Column, Name, SpecModel, Texts
from mapslake.registry.fetching import expand_years
from mapslake.registry.shaping import CellKeys, Expression, Where
from mapslake.registry.weights import WeightSpec

ValueType = Literal["integer", "float", "string", "boolean", "date"]
Rule = Literal["sum", "mean", "mean_area", "last", "ratio", "none"]
Aggregate = Literal["sum", "count", "distinct", "any", "mean", "min", "max", "same"]


class VariableSource(CellKeys):
    """Where a variable is in a file. A `files` entry may override these keys."""

    column: Column | None = None
    """Its header; by default, the variable's name. Where it is spread across columns, `{year}`,
    `{year-1}`, `{period}` or a dimension's name in braces stands for the part that varies."""
    where: Where = Field(default_factory=dict)
    """The conditions of the rows that hold this variable."""
    values: dict[str, str | None] = Field(default_factory=dict)
    """Replaces these cells before they are read. Null is an empty cell."""
    scale: float = 1
    """Multiplies the file's values; for a ratio, the quotient instead (100 for a percentage)."""
    required: bool | str = True
    """False if a file may lack it, or the years whose files must have it, such as `2015-`."""

    @field_validator("required", mode="before")
    @classmethod
    def _check_required(cls, required: bool | str) -> bool | str:
        if str(required).lower() in ("true", "false"):
            return str(required).lower() == "true"
        expand_years(str(required))
        return str(required)

    def is_required(self, year: int | None) -> bool:
        if isinstance(self.required, bool):
            return self.required
        return year in expand_years(self.required)


class VariableSpec(VariableSource):
    type: ValueType = "float"
    """How its cells are read, and how it is stored."""
    label: str | None = None
    """What it measures, for people."""
    unit: str | None = None
    """Its unit after `scale`, such as persons or EUR."""
    digits: int | None = Field(default=None, ge=2, le=20)
    """For a string that is a code: restores the zeros that it lost, up to this many digits."""
    aggregate: Aggregate | None = None
    """How the rows of one territory become one figure. Where `rows` repeat, the default is `sum`
    for the rule sum, `any` for a boolean and `same` for text."""
    rule: Rule = "none"
    """What a merged comune gets. With `none` it stays empty."""
    ratio: tuple[Name, Name] | None = None
    """Numerator and denominator, two variables with the rule `sum`. Implies the rule `ratio`."""
    min: float | None = None
    """The lowest value that it may have."""
    max: float | None = None
    """The highest value that it may have."""
    allowed: Texts | None = None
    """The only values that it may have."""
    pattern: Expression | None = None
    """A regular expression that each whole value must match."""
    completeness: float | None = None
    """The least share of rows, in per cent, that must have a value or a publisher's mark."""
    breaks: dict[int, str] = Field(default_factory=dict)
    """Years from which the series is not comparable with earlier ones, each with the reason."""
    weight: WeightSpec | None = None
    """Makes it a source of the population or area by which other variables are weighed."""

    @model_validator(mode="after")
    def _check_rule(self) -> Self:
        if self.rule == "ratio" and not self.ratio:
            raise ValueError("the rule ratio needs `ratio: [numerator, denominator]`")
        if self.ratio and self.rule not in ("none", "ratio"):
            raise ValueError(f"a ratio cannot have the rule {self.rule}")
        if self.aggregation_rule not in ("last", "none") and self.is_text:
            raise ValueError(f"a {self.type} can only have the rule last or none")
        if self.aggregate in ("count", "distinct", "sum", "mean") and not self.is_number:
            raise ValueError(f"the aggregate {self.aggregate} needs the type integer or float")
        if (self.min, self.max) != (None, None) and not self.is_number:
            raise ValueError("min and max need the type integer or float")
        if self.type == "boolean" and (self.allowed or self.pattern):
            raise ValueError("allowed and pattern need another type than boolean")
        if self.digits and self.type != "string":
            raise ValueError("digits needs the type string")
        if self.aggregate == "mean" and self.type == "integer":
            raise ValueError("the aggregate mean needs the type float")
        if self.aggregate == "any" and self.type != "boolean":
            raise ValueError("the aggregate any needs the type boolean")
        if self.aggregate == "count" and self.column:
            raise ValueError("the aggregate count takes no column: choose its rows with `where`")
        return self

    @property
    def is_number(self) -> bool:
        return self.type in ("integer", "float")

    @property
    def counts_rows(self) -> bool:
        """It has no column: its figure is how many rows there are, or whether there is one."""
        return self.aggregate in ("count", "any") and self.column is None

    @property
    def natural_aggregate(self) -> Aggregate | None:
        if self.aggregate or self.is_number:
            return self.aggregate or ("sum" if self.rule == "sum" else None)
        return "any" if self.type == "boolean" else "same"

    @property
    def aggregation_rule(self) -> Rule:
        return "ratio" if self.ratio else self.rule

    @property
    def carried_type(self) -> ValueType:
        """Its type in gold and extracts: a mean or a ratio of whole numbers is not whole."""
        return "float" if self.aggregation_rule in ("mean", "mean_area", "ratio") else self.type

    @property
    def is_text(self) -> bool:
        return self.type in ("string", "date")

    @property
    def is_derived(self) -> bool:
        """A ratio without a column is worked out when read, and is not stored in silver."""
        return self.ratio is not None and self.column is None


class DimensionSource(SpecModel):
    """Where a dimension is in a file. A `files` entry may override these keys."""

    column: Column | None = None
    """Its header. By default, the dimension's name."""
    value: str | None = None
    """Its one value in a file that has no column for it."""
    values: dict[str, str] = Field(default_factory=dict)
    """Replaces the file's codes, as in `{1: maschi, 2: femmine, 9: totale}`."""


class DimensionSpec(DimensionSource):
    label: str | None = None
    """What it divides by, for people."""
    total: str | None
    """The value, after `values`, that stands for all the others; null if there are only parts."""
    add_total: bool = False
    """The file lacks the total: add up the parts, for the variables with the rule sum."""

    @model_validator(mode="after")
    def _check_total(self) -> Self:
        if self.add_total and self.total is None:
            raise ValueError("add_total needs a name for the total, such as `total: totale`")
        return self
