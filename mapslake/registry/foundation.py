"""Specs of the files from which territories are built."""

import datetime
from typing import Literal, Self

from pydantic import Field, model_validator

from mapslake.errors import suggest_nearest
from mapslake.registry.base import Column, SpecModel, Texts
from mapslake.registry.spec import BaseSpec

Role = Literal[
    "roster",
    "events",
    "list",
    "provinces",
    "cadastral",
    "electoral",
    "aliases",
    "sll2011",
    "sll2021",
    "comune_boundaries",
    "provincia_boundaries",
    "regione_boundaries",
]
ESSENTIAL_ROLES: tuple[Role, ...] = ("roster", "events", "list")

_AREA_FIELDS = ("province_name", "region_name", "uts", "plate")
FIELDS: dict[Role, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "roster": (("code", "name", "region"), ()),
    "events": (
        ("kind", "date", "code", "name", "other_code", "other_name"),
        ("other_uts", "other_plate"),
    ),
    "list": (
        ("code", "name", "region"),
        ("italian_name", "other_name", "cadastral", *_AREA_FIELDS),
    ),
    "provinces": (("province", "region"), _AREA_FIELDS),
    "cadastral": (("code", "cadastral", "date", "last_date"), ("name", "other_name")),
    "electoral": (("code", "electoral"), ("name",)),
    "aliases": (("code", "name"), ()),
    "sll2011": (("code", "sll", "sll_name"), ()),
    "sll2021": (("code", "sll", "sll_name"), ()),
    "comune_boundaries": (("code",), ()),
    "provincia_boundaries": (("province",), ()),
    "regione_boundaries": (("region",), ()),
}
"""By role, the fields that a table must have and those that it may have."""


class CorrectionSpec(SpecModel):
    where: dict[str, str] = Field(min_length=1)
    """The rows to correct, as field: value. Codes have their leading zeros; dates are ISO."""
    set: dict[str, str] = Field(default_factory=dict)
    """The right values. Without any, the rows are left out."""
    reason: str = Field(min_length=1)
    """Why the file is wrong, and how the right value is known."""


class AdditionSpec(SpecModel):
    level: Literal["comune", "provincia", "regione"]
    """The territory's level."""
    code: str
    """Any ISTAT code that only this territory has had. An unknown one does nothing."""
    aliases: Texts = ()
    """Other names that publishers use for it."""
    nuts: Texts = ()
    """Codes that publishers use for it in place of a NUTS code."""
    reason: str = Field(min_length=1)
    """Where they are used."""


class TableSpec(SpecModel):
    columns: dict[str, Column]
    """The header of each field. Which fields there are depends on the table's role."""
    nuts: dict[int, Column] = Field(default_factory=dict)
    """The column of NUTS 3 codes of each version, by its year. Its field is `nuts_<year>`."""
    corrections: tuple[CorrectionSpec, ...] = ()
    """Known errors of the file. One that matches no row does nothing."""

    @property
    def headers(self) -> dict[str, tuple[str, ...]]:
        return self.columns | {f"nuts_{year}": column for year, column in self.nuts.items()}


class FoundationSpec(BaseSpec):
    """A file that the territories are built from."""

    kind: Literal["foundation"]
    tables: dict[Role, TableSpec] = Field(min_length=1)
    """What the file holds, by the role that each table plays."""
    date: datetime.date | None = None
    """The date whose territories the file lists. By default the date in the name of its sheet or
    file, else 1 January of its year, else the day of its download."""
    live: bool = False
    """The publisher changes this file in place. An outage, or an edition that cannot be used, is
    a warning, and the last good edition stays."""
    languages: dict[str, str] = Field(default_factory=dict)
    """By province code, the language of the second part of bilingual names."""
    additions: tuple[AdditionSpec, ...] = ()
    """Names and codes that are in use but in none of the files."""

    @model_validator(mode="after")
    def _check_fields(self) -> Self:
        for role, table in self.tables.items():
            required, optional = FIELDS[role]
            if missing := [field for field in required if field not in table.columns]:
                raise ValueError(f"the table {role} needs a column for {', '.join(missing)}")
            corrected = [field for fix in table.corrections for field in (*fix.where, *fix.set)]
            known = (*required, *optional, *(f"nuts_{year}" for year in table.nuts))
            for field in (*table.columns, *corrected):
                if field not in known:
                    nearest = suggest_nearest(field, known)
                    raise ValueError(f"the table {role} has no field {field!r}.{nearest}")
        return self
