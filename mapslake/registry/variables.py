"""The `variables` and `dimensions` keys: what is measured."""

from typing import Literal, Self

from pydantic import model_validator

from mapslake.registry.base import Column, Name, SpecModel, Texts

ValueType = Literal["integer", "float", "string", "boolean", "date"]
Rule = Literal["sum", "mean", "mean_area", "last", "ratio", "none"]


class VariableSpec(SpecModel):
    column: Column | None = None
    """Its header. By default, the variable's name."""
    type: ValueType = "float"
    label: str | None = None
    unit: str | None = None
    rule: Rule = "none"
    """What a merged comune gets. With `none` it stays empty."""
    ratio: tuple[Name, Name] | None = None
    """Numerator and denominator, two variables with the rule `sum`. Implies the rule `ratio`."""
    scale: float = 1
    """Multiplies the file's values, or a ratio (100 for a percentage)."""
    min: float | None = None
    max: float | None = None
    allowed: Texts | None = None
    """The only values that it may have."""
    pattern: str | None = None
    """A regular expression that each whole value must match."""
    completeness: float | None = None
    """The least share of rows, in per cent, that must have a value or a publisher's mark."""
    breaks: dict[int, str] = {}
    """Years from which the series is not comparable with earlier ones, each with the reason."""

    @model_validator(mode="after")
    def _check_rule(self) -> Self:
        if self.rule == "ratio" and not self.ratio:
            raise ValueError("the rule ratio needs `ratio: [numerator, denominator]`")
        if self.ratio and self.rule not in ("none", "ratio"):
            raise ValueError(f"a ratio cannot have the rule {self.rule}")
        if self.aggregation_rule not in ("last", "none") and self.is_text:
            raise ValueError(f"a {self.type} can only have the rule last or none")
        return self

    @property
    def aggregation_rule(self) -> Rule:
        return "ratio" if self.ratio else self.rule

    @property
    def is_text(self) -> bool:
        return self.type in ("string", "date")

    @property
    def is_derived(self) -> bool:
        """A ratio without a column is worked out when read, and is not stored in silver."""
        return self.ratio is not None and self.column is None


class DimensionSpec(SpecModel):
    column: Column | None = None
    """Its header. By default, the dimension's name."""
    label: str | None = None
    total: str | None
    """The value that stands for all the others, or null if the file has only the parts."""
