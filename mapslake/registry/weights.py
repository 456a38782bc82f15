"""The `weight` key of a variable that serves to weigh others."""

from datetime import date
from typing import Literal

from pydantic import field_validator

from mapslake.registry.base import SpecModel


class WeightSpec(SpecModel):
    of: Literal["population", "area"]
    day: str = "01-01"
    """The day of its year that the figure refers to, as MM-DD."""
    precedence: int = 9
    """Where two variables give a weight for one day, the lower number wins."""

    @field_validator("day")
    @classmethod
    def _check_day(cls, day: str) -> str:
        date.fromisoformat(f"2001-{day}")
        return day
