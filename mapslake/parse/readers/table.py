"""What every reader returns: a table of text cells."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

import pandas as pd
import pyarrow as pa

from mapslake.errors import FileError
from mapslake.parse.readers.names import Wanted, count_found, fold, name_columns, shorten

if TYPE_CHECKING:
    from geopandas import GeoSeries


_TEXT = pd.api.types.pandas_dtype("str")


class LeftOut(NamedTuple):
    """A row of the file that is not among the cells."""

    row_number: int
    outcome: Literal["set_aside", "rejected"]
    reason: str


@dataclass(eq=False)
class Table:
    cells: pd.DataFrame
    """Stripped text, "" for empty. The index holds row numbers as a spreadsheet shows them."""
    name: str = ""
    """The file and the place in it, for messages."""
    preamble: str = ""
    """The text above the header."""
    geometry: "GeoSeries | None" = None
    """In EPSG:4326, with the index of the cells."""
    native: pd.DataFrame | None = None
    """True for each cell that the format itself typed as a number. It may lack columns."""
    left_out: list[LeftOut] = field(default_factory=list)
    """Notes and repeated headers (set aside), and rows that cannot be read safely (rejected)."""
    location: dict[str, str] = field(default_factory=dict)
    """The `read` keys that choose this table among those of its file."""
    aliases: dict[str, list[str]] = field(default_factory=dict)
    """Shorter names of a column: some rows of its header, or the end of its JSON path."""

    @classmethod
    def from_rows(cls, headers: Sequence[str], rows: Iterable[Sequence[str]]) -> "Table":
        """Make a table of rows of text, numbered from 1."""
        cells = pd.DataFrame(list(rows), columns=name_columns(headers), dtype="str").fillna("")
        cells.index += 1
        return cls(cells.apply(lambda column: column.str.strip()) if len(cells) else cells)

    def is_native(self, column: str) -> pd.Series:
        """Say which cells were numbers in the file: their point is always a decimal point."""
        if self.native is None or column not in self.native:
            return pd.Series(False, index=self.cells.index)
        return self.native[column].reindex(self.cells.index, fill_value=False)

    def find_column(self, headers: str | Sequence[str]) -> str | None:
        """Return the column that has one of these headers; refuse if several do and differ.

        Case, accents, spacing and punctuation count only where they tell two columns apart.
        """
        headers = [headers] if isinstance(headers, str) else headers
        columns: list[str] = self.cells.columns.tolist()
        matches = [c for h in headers for c in _match_whole(h, columns)]
        if not matches:
            sought = set(map(fold, headers)) - {""}
            matches = [c for c in columns if sought.intersection(map(fold, self._list_names(c)))]
        if any(not self.cells[c].equals(self.cells[matches[0]]) for c in matches[1:]):
            raise FileError(
                f"{self.name}: more than one column matches {' or '.join(map(repr, headers))}. "
                f"Name only the one that you mean: {', '.join(map(repr, dict.fromkeys(matches)))}."
            )
        return matches[0] if matches else None

    def count_found(self, wanted: Wanted) -> int:
        return count_found((n for c in self.cells.columns for n in self._list_names(c)), wanted)

    def _list_names(self, column: str) -> list[str]:
        names = [column, *self.aliases.get(column, ())]
        return [*names, *(short for name in names for short in shorten(name))]


def wrap_text(column: pa.Array | pa.ChunkedArray) -> pd.arrays.ArrowStringArray:
    """Return Arrow's text as a column of cells, without a copy."""
    return pd.arrays.ArrowStringArray(column, dtype=_TEXT)


def _match_whole(header: str, columns: list[str]) -> list[str]:
    exact = " ".join(header.split())
    return [exact] if exact in columns else [c for c in columns if fold(c) == fold(header) != ""]
