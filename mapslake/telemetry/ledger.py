"""The account of a delivery's rows: what was left out, and why."""

from collections import Counter
from collections.abc import Iterable

import pandas as pd

from mapslake.errors import FileError

MAX_LEFT_OUT = 100_000
_COLUMNS = {"file_name": "str", "row_number": "Int64", "outcome": "str", "reason": "str"}


class Ledger:
    def __init__(self, may_quote: bool) -> None:
        self.may_quote = may_quote
        """False where files have personal columns: in a damaged row any cell may be one."""
        self.rows_read = self.rows_set_aside = 0
        self.lines: dict[tuple[str, int | None, str, str], None] = {}
        self.unknown_tags: Counter[tuple[str, str]] = Counter()

    def quote(self, text: str) -> str:
        return repr(text[:80]) if self.may_quote else "the cell"

    def note(self, file_name: str, row_number: int | None, outcome: str, reason: str) -> None:
        self.lines[file_name, row_number, outcome, reason] = None
        if len(self.lines) > MAX_LEFT_OUT:
            raise FileError(
                f"{file_name}: over {MAX_LEFT_OUT:,} rows or cells cannot be loaded, such as row "
                f"{row_number}: {reason} Check that the spec describes this file."
            )

    def reject(self, file_name: str, rows: Iterable[int], reason: str) -> None:
        for row in rows:
            self.note(file_name, int(row), "rejected", reason)

    def close(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Return the rows left out, and the counts of rows."""
        for (file_name, tag), count in self.unknown_tags.items():
            self.note(file_name, None, "set_aside", f"{count:,} rows: {tag} is no tag of the spec.")
        rejected = len({line[:2] for line in self.lines if line[2] == "rejected"})
        set_aside = self.rows_set_aside + self.unknown_tags.total()
        counts = {
            "rows_loaded": self.rows_read - set_aside - rejected,
            "rows_set_aside": set_aside,
            "rows_rejected": rejected,
        }
        left_out = pd.DataFrame(list(self.lines), columns=list(_COLUMNS)).astype(_COLUMNS)
        return left_out, pd.DataFrame([counts])
