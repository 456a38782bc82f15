"""What is known about one distinct key."""

from typing import NamedTuple

Ids = frozenset[int]
NO_IDS: Ids = frozenset()

Key = dict[str, str]
"""A row's text by role: istat, name, province..."""


class Match(NamedTuple):
    outcome: str
    """loaded, total, set_aside or rejected."""
    ids: Ids = NO_IDS
    """The territories that the key may mean; for a total, the area."""
    reason: str = ""
    is_in_totals: bool = True
    is_corrected: bool = False
    allowed_ids: Ids | None = None
    """Where a rejected row's point may place it; None for anywhere."""

    @property
    def territory_id(self) -> int | None:
        return next(iter(self.ids)) if len(self.ids) == 1 else None
