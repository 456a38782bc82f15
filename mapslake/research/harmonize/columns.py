"""Works out which of a user's columns name the comune and the period."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date

import pandas as pd

from mapslake.errors import FileError, MapslakeError
from mapslake.parse.dates import read_periods
from mapslake.parse.numbers import AmbiguousError
from mapslake.parse.readers import Table
from mapslake.research.request import Target, require_among
from mapslake.territories.history import History
from mapslake.territories.resolve.codes import load_codes
from mapslake.territories.resolve.match import Ids
from mapslake.territories.resolve.names import load_names
from mapslake.territories.resolve.spelling import fold

_CODE_HEADER = re.compile(r"cod|istat|procom|itter|refarea|belfiore|catast|comune|^id|id$")
_NAME_HEADER = re.compile(
    r"(denominazione|nome|descrizione|den|des)?(del)?(comune|municipality)(name)?"
    r"|denominazione.*|nome|name|territorio"
)
_PROVINCE_HEADER = re.compile(
    r"(sigla|denominazione|den)?prov(incia|ince)?|sigla(automobilistica)?"
)
_PERIOD_HEADER = re.compile(
    r"(anno|year|periodo|period|time)((di)?(imposta|rif(erimento)?|scolastico|rilevazione)|period)?"
)
_SAMPLE_SIZE = 200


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
    found = [c for c in table.cells if c not in ruled and _PERIOD_HEADER.fullmatch(fold(c))]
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
    free = [column for column in table.cells if column not in taken]
    filled = table.cells[(table.cells[free] != "").any(axis="columns")]
    sample = filled.iloc[:: max(1, len(filled) // _SAMPLE_SIZE)]
    stated = stated and require_column(table, stated)
    codes = {
        column: found
        for column in dict.fromkeys([*filter(None, [stated]), *free])
        if (found := _read_codes(history, sample[column], column == stated))
    }
    names = [column for column in free if _NAME_HEADER.fullmatch(fold(column))]
    names = [column for column in names if column not in codes]
    if stated and stated not in codes:
        codes, names = {}, [stated]
    if not codes:
        return _find_name_keys(history, table, sample, names, free), []

    hinted = [column for column in codes if _CODE_HEADER.search(fold(column))]
    main = stated or min(hinted or codes, key=lambda column: codes[column][0] != "istat")
    twins = [column for column in codes if _agree(codes[column][1], codes[main][1])]
    if not stated and (rivals := [c for c in hinted or codes if c not in twins]):
        raise FileError(
            f"{table.name}: {main!r} and {rivals[0]!r} may each hold the comune's code. "
            "Choose one with --code-column."
        )
    keys = {codes[column][0]: column for column in [*reversed(twins), main]}
    return keys, [column for column in [*twins, *names] if column not in keys.values()]


def _read_codes(
    history: History, texts: pd.Series, is_stated: bool
) -> tuple[str, list[Ids]] | None:
    """Return the kind of code that a column holds, if any, and the comuni that each row means."""
    codes, count = load_codes(history), int((texts != "").sum())
    comuni = frozenset(history.territories.query("type_code == 'comune'").index.tolist())
    # A column of counts can match many codes by chance, so an unnamed one must match nearly all.
    least = 0.3 if is_stated or _CODE_HEADER.search(fold(str(texts.name))) else 0.9
    for role in ("istat", "cadastral"):
        if texts.str.match(r"""['="]*\d""" if role == "istat" else r"[A-Za-z] ?\d{3}$").any():
            ids = [codes.find(role, text, "comune") & comuni for text in texts.tolist()]
            if sum(map(bool, ids)) >= least * count > 0:
                return role, ids
    return None


def _agree(one: list[Ids], other: list[Ids]) -> bool:
    pairs = [bool(a & b) for a, b in zip(one, other, strict=True) if a and b]
    return sum(pairs) >= 0.9 * len(pairs) > 0


def _find_name_keys(
    history: History, table: Table, sample: pd.DataFrame, names: list[str], free: list[str]
) -> dict[str, str]:
    known = load_names(history, "comune")
    for column in names:
        if 2 * sum(bool(known.find(text)) for text in sample[column] if text) >= len(sample) > 0:
            provinces = [other for other in free if _PROVINCE_HEADER.fullmatch(fold(other))]
            return {"name": column} | ({"province": provinces[0]} if provinces else {})
    raise MapslakeError(
        f"{table.name}: no column holds ISTAT codes, cadastral codes or names of comuni. Its "
        f"columns are {', '.join(map(repr, table.cells.columns[:30]))}. Give --code-column."
    )
