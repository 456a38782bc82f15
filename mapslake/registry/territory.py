"""The `territory` keys: how a row names its place."""

from datetime import date
from typing import Literal, Self

from pydantic import Field, model_validator

from mapslake.registry.base import Column, SpecModel, Texts

Level = Literal["comune", "provincia", "regione", "sll2011", "sll2021"]

CODE_ROLES = ("istat", "cadastral", "electoral", "nuts")
"""The keys that hold a code, in the order in which they are trusted."""


class _Keys(SpecModel):
    """The keys that hold text. A spec gives their headers, a correction their values."""

    istat: Texts | None = None
    """ISTAT codes, also with lost zeros, after a region's code, or among SDMX codes of areas."""
    istat_province: Texts | None = None
    """The province's ISTAT code, where `istat` is only the comune's number within it."""
    cadastral: Texts | None = None
    """Cadastral (Belfiore) codes, such as H501."""
    electoral: Texts | None = None
    """The Interior Ministry's electoral codes: all ten digits, or the last seven."""
    electoral_province: Texts | None = None
    """The province's electoral code, where `electoral` is only the comune's number within it."""
    nuts: Texts | None = None
    """NUTS codes of any version, or ISTAT's SDMX codes of areas."""
    name: Texts | None = None
    """Names, present or former. A province's plate code is one of its names."""
    province: Texts | None = None
    """The province that tells namesakes apart: its name, plate code or ISTAT code."""
    region: Texts | None = None
    """The region that tells namesakes apart: its name or ISTAT code."""

    @property
    def text_keys(self) -> dict[str, tuple[str, ...]]:
        return {role: texts for role in _Keys.model_fields if (texts := getattr(self, role))}


class CorrectionSpec(_Keys):
    """Settles the rows that have all the given values. A list stands for any of its values."""

    to: str = Field(pattern=r"^(\d+|set_aside|ignored|total)$")
    """The territory's ISTAT code; or `set_aside` for figures of no territory that the file's
    totals include, `ignored` for rows that they do not include, `total` for a printed total."""
    reason: str = Field(pattern=r"\S")
    """Why this is right."""

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        if not self.text_keys:
            raise ValueError("a correction needs the value that it corrects, such as `istat: 0`")
        return self


class PointSpec(SpecModel):
    longitude: Column
    """The column of longitudes, in degrees (WGS 84)."""
    latitude: Column
    """The column of latitudes, in degrees (WGS 84)."""


class TerritorySpec(_Keys):
    """Each key names a column. A row is placed by code, else by name, else by point."""

    level: Level = "comune"
    """What a row describes. Rows of higher levels are totals."""
    point: PointSpec | Literal["geometry"] | None = None
    """The columns of coordinates, or `geometry` for the points of a shapefile or GeoJSON."""
    geography: date | None = None
    """The date whose territories the rows name. By default it is worked out from the rows."""
    covers: Texts | None = None
    """The regions, provinces or (by code) comuni that the dataset covers. By default, Italy."""
    corrections: tuple[CorrectionSpec, ...] = ()
    """Rows that their keys do not place, or place wrongly. The first that matches applies."""

    @property
    def key_columns(self) -> dict[str, Column]:
        """The headers of each role. `point: geometry` has none: its coordinates are no columns."""
        if isinstance(self.point, PointSpec):
            point = {"longitude": self.point.longitude, "latitude": self.point.latitude}
            return self.text_keys | point
        return self.text_keys

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        roles = self.text_keys.keys()
        if not (self.point or roles & {*CODE_ROLES, "name"}):
            raise ValueError(f"give a column for one of {', '.join(CODE_ROLES)}, name or point")
        for role in ("istat", "electoral"):
            if f"{role}_province" in roles and role not in roles:
                raise ValueError(f"{role}_province needs {role}, the comune's number within it")
        for role in ("istat_province", "cadastral", "electoral"):
            if role in roles and self.level != "comune":
                raise ValueError(f"{role} is a key of comuni, but the level is {self.level}")
        for correction in self.corrections:
            for role in correction.text_keys.keys() - roles:
                raise ValueError(f"a correction uses {role}, for which no column is given")
        return self
