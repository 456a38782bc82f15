"""The fixed set of areas that figures are carried to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

import pandas as pd

from mapslake.errors import MapslakeError
from mapslake.territories.history import CODE_SCHEMES, FIRST_DAY, History


@dataclass(frozen=True, eq=False)
class Areas:
    level: str
    on_date: date
    """Whose comuni make up the areas."""
    area_of: pd.Series
    """The area's id, by comune id."""

    @classmethod
    def of_level(cls, history: History, level: str, on_date: date) -> "Areas":
        area_of = history.map_to_areas(level, on_date).dropna().astype("int64")
        if area_of.empty:
            raise MapslakeError(
                f"No areas of the level {level} are loaded. Run `mapslake run --all` first."
            )
        if level in CODE_SCHEMES:  # Functional areas are defined on the comuni of their own date.
            links = history.containments
            on_date = links.loc[links["container_id"].isin(area_of), "valid_from"].max().date()
        return cls(level, max(on_date, FIRST_DAY), area_of)

    @property
    def ids(self) -> pd.Index:
        return pd.Index(self.area_of.unique())

    def join(self, ties: Iterable[tuple[int, int]]) -> tuple["Areas", list[set[int]]]:
        """Join tied areas, each group under its lowest id. Also return the groups."""
        groups: list[set[int]] = []
        for tie in map(set, ties):
            touching = [group for group in groups if group & tie]
            groups = [group for group in groups if not group & tie] + [tie.union(*touching)]
        leaders = {area: min(group) for group in groups for area in group}
        return replace(self, area_of=self.area_of.replace(leaders)), groups
