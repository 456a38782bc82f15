"""The keys that say which rows count, which period they describe and what their cells mean."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from mapslake.periods import Period
from mapslake.registry.base import Column, SpecModel, Texts

PeriodLength = Literal["year", "school_year", "quarter", "month", "day"]
DecimalMark = Literal[",", "."]
PLACEHOLDER = re.compile(r"\{([a-z][a-z0-9_]*|year-1)\}")
"""The part of a header that varies from column to column."""


def _check_expression(expression: str) -> str:
    try:
        re.compile(expression)
    except re.error as error:
        raise ValueError(f"is not a regular expression: {error}") from None
    return expression


Expression = Annotated[str, AfterValidator(_check_expression)]


class Condition(SpecModel):
    """What a cell must be. Case and surrounding spaces do not count."""

    one_of: Texts | None = Field(default=None, alias="is")
    """One of these values. `""` is an empty cell, and `{year}` the batch's year."""
    none_of: Texts | None = Field(default=None, alias="not")
    """None of these values."""
    matches: Expression | None = None
    """A regular expression that the whole cell matches."""

    @model_validator(mode="after")
    def _check_not_empty(self) -> Self:
        if self.one_of is None and self.none_of is None and self.matches is None:
            raise ValueError('give a value, a list, `not` or `matches`; an empty cell is ""')
        return self


def _as_condition(value: Any) -> Any:
    return value if isinstance(value, dict | Condition) else {"is": value}


Where = dict[
    str,
    Annotated[
        Condition,
        BeforeValidator(
            _as_condition, json_schema_input_type=Condition | str | int | list[str | int]
        ),
    ],
]
"""Conditions by header, all of which a row must meet."""


class PeriodSpec(SpecModel):
    """Where the period is. By default it is the batch's year, or else the download date."""

    column: Column | None = None
    """The column of periods."""
    value: str | None = None
    """The one period of the file: 2023, 2023/24, 2023-Q1, 2023-05 or 2023-05-17."""
    found_in: Literal["file_name", "title"] | None = None
    """Take the period from the file's name, or from the text above the header."""
    pattern: Expression | None = None
    """A regular expression that finds the period in the text: its first group, if it has one."""
    format: str | None = None
    """How it is written, such as `%d/%m/%Y` or `%y%m%d`. Needed only where that is ambiguous."""
    length: PeriodLength | None = None
    """Widens what is found: with `year`, 2022-01-01 is 2022."""
    shift: int = Field(default=0, ge=-50, le=50)
    """Years to add: -1 for a file that is named after the year in which it came out."""
    any_year: bool = False
    """A file of one year may hold periods of other years. Otherwise that is an error."""

    @model_validator(mode="after")
    def _check_source(self) -> Self:
        if sum(source is not None for source in (self.column, self.value, self.found_in)) > 1:
            raise ValueError("give only one of column, value and found_in")
        if self.value is not None:
            try:
                Period.from_label(self.value)
            except ValueError:
                forms = "2023, 2023/24, 2023-Q1, 2023-05 or 2023-05-17"
                raise ValueError(f"{self.value!r} is not a period such as {forms}") from None
        return self


def _as_period(value: Any) -> Any:
    if value is None or isinstance(value, dict | PeriodSpec):
        return value or {}
    return {"value" if re.fullmatch(r"\d{4}([-/][\dQ-]+)?", str(value)) else "column": value}


PeriodKeys = Annotated[
    PeriodSpec,
    BeforeValidator(_as_period, json_schema_input_type=PeriodSpec | str | int | list[str]),
]


class CellKeys(SpecModel):
    """How cells are read. A variable's keys override a file's, and those the dataset's."""

    decimal: DecimalMark | None = None
    """The decimal mark. Needed only for a column such as 1.234 that nothing else settles."""
    date_format: str | None = None
    """How dates are written, such as `%d/%m/%Y`. Needed only where that is ambiguous."""
    blank: Literal["empty", "suppressed", "zero"] = "empty"
    """What the publisher means by an empty cell. For a boolean, zero is false."""
    suppressed: Texts = ()
    """Marks of a withheld value, such as -1, besides the usual ones (n.d., *, ....)."""
    provisional: bool | Where = False
    """True if the figures are provisional, or the conditions of the rows where they are."""
    grouped: Where = Field(default_factory=dict)
    """The conditions of the rows whose figure is shared by a group of territories."""
