"""The keys of a `files` entry that say where its files come from."""

import re
from datetime import date

from pydantic import field_validator

from mapslake.registry.base import SpecModel


class FetchSpec(SpecModel):
    url: str | None = None
    """The file's address. `{year}` stands for each of `years`."""
    mirror: str | None = None
    """Its name in `<mirror>/<source>/`, with `{year}` and `*` if needed."""
    years: str | None = None
    """`2020`, `2015-2020`, `2011,2019-2023`, or open: `2000-`. Each year is a batch."""

    @field_validator("years")
    @classmethod
    def _check_years(cls, years: str | None) -> str | None:
        if years is not None:
            expand_years(years)
        return years

    @property
    def key(self) -> str:
        """Ties an archived file to this entry, even after entries are reordered."""
        return self.mirror or self.url or ""

    def list_years(self) -> list[int]:
        return expand_years(self.years) if self.years else []


def expand_years(text: str) -> list[int]:
    """Expand `2011,2019-2023`. An open range, `2000-`, runs to the current year."""
    years: set[int] = set()
    for part in text.split(","):
        match = re.fullmatch(r"\s*(\d{4})(-(\d{4})?)?\s*", part)
        if not match or (match[3] and match[3] < match[1]):
            raise ValueError(f"{text!r} is not a list of years such as 2011,2019-2023 or 2000-")
        last = match[3] or (date.today().year if match[2] else match[1])
        years.update(range(int(match[1]), int(last) + 1))
    return sorted(years)
