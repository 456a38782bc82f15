"""The `read` keys: where the table is in a file."""

from mapslake.registry.base import SpecModel


class ReadSpec(SpecModel):
    member: str | None = None
    """The member of a zip archive, as a pattern. Needed only if several hold the columns."""
    sheet: str | None = None
    """The sheet of a workbook, as a pattern. Needed only if several hold the columns."""
