"""Works out which of a user's columns name the comune and the period."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date

import pandas as pd

from mapslake.errors import FileError, MapslakeError
from mapslake.parse.dates import read_periods
from mapslake.parse.infer import keys
from mapslake.parse.infer.periods import list_period_columns
from mapslake.parse.numbers import AmbiguousError
from mapslake.parse.readers import Table
from mapslake.registry.territory import CODE_ROLES
from mapslake.research.request import Target, require_among
from mapslake.territories.history import History


@dataclass(frozen=True)
class HarmonizeRequest:
    rules: Mapping[str, str] = field(default_factory=dict)
    """By header: a rule, `ratio:a/b`, `key` or `drop`. `*` stands for the other numeric columns."""
    target: Target = field(default_factory=Target)
    code_column: str | None = None
    year_column: str | None = None
    source_geography: date | None = None
    """Whose comuni the codes are. By default it is worked out for each period."""
    decimal: str | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ",", "."):
            raise MapslakeError(f"The decimal mark is a comma or a point, not {self.decimal!r}.")


def require_column(table: Table, header: str) -> str:
    column = table.find_column(header)
    if column is None:
        require_among(f"column in {table.name} called", header, table.cells.columns)
    return str(column)


def find_periods(
    table: Table, stated: str | None, ruled: Collection[str]
) -> tuple[str | None, pd.Series | None]:
    """Return the column of periods, if there is one, and each row's label or ""."""
    found = [column for column in list_period_columns(table) if column not in ruled]
    if not (found := [require_column(table, stated)] if stated else found):
        return None, None
    if len(found) > 1:
        raise FileError(
            f"{table.name}: {' and '.join(map(repr, found))} may each be the period. "
            "Choose one with --year-column."
        )
    try:
        labels = read_periods(table.cells[found[0]])
    except AmbiguousError as error:
        raise explain_ambiguity(table, found[0], error, "Write it as 2024-02-01.") from None
    if (labels == "").all():
        raise FileError(
            f"{table.name}: the column {found[0]!r} has no year or date that can be read. "
            f"If it holds something else, give it a rule, such as --rule '{found[0]}=key'."
        )
    return found[0], labels


def explain_ambiguity(table: Table, column: str, error: AmbiguousError, fix: str) -> FileError:
    """The reader's own advice is about specs, and there is none here."""
    problem = str(error).partition(" Set `")[0]
    return FileError(f"{table.name}: the column {column!r}, {problem} {fix}")


def find_keys(
    history: History, table: Table, stated: str | None, taken: Collection[str]
) -> tuple[dict[str, str], list[str]]:
    """Return the column of each role that places rows, and the others that only repeat it."""
    stated = stated and require_column(table, stated)
    free = [column for column in table.cells if column == stated or column not in taken]
    found = keys.find_keys(history, Table(table.cells[free]), stated)
    if not (found and found.twins and found.territory["level"] == "comune"):
        raise MapslakeError(
            f"{table.name}: no column holds ISTAT codes, cadastral codes or names of comuni. Its "
            f"columns are {', '.join(map(repr, table.cells.columns[:30]))}. Give --code-column."
        )
    if found.rivals and not stated:
        raise FileError(
            f"{table.name}: {found.twins[0]!r} and {found.rivals[0]!r} may each hold the comune's "
            "code. Choose one with --code-column."
        )
    roles = found.territory
    codes = {r: roles[r] for r in (*CODE_ROLES, "istat_province") if r in roles}
    chosen = codes or {role: roles[role] for role in ("name", "province") if role in roles}
    return chosen, [column for column in found.twins if column not in chosen.values()]
