"""The `territory` keys: how a row names its place."""

from datetime import date
from typing import Literal

from mapslake.registry.base import Column, SpecModel, Texts

Level = Literal["comune", "provincia", "regione", "sll2011", "sll2021"]


class TerritorySpec(SpecModel):
    level: Level = "comune"
    istat: Column | None = None
    """The column of ISTAT codes."""
    cadastral: Column | None = None
    """The column of cadastral codes."""
    name: Column | None = None
    """The column of names."""
    province: Column | None = None
    """The column that tells namesakes apart: a province's name, plate code or ISTAT code."""
    geography: date | None = None
    """The date whose territories the rows name. By default it is worked out from the rows."""
    covers: Texts | None = None
    """The regions or provinces that the dataset covers, by name or code. By default, Italy."""
