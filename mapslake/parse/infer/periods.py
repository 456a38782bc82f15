"""Finds the column of periods of a table."""

from collections.abc import Collection

from mapslake.parse.dates import read_periods
from mapslake.parse.infer.headers import mentions
from mapslake.parse.numbers import AmbiguousError
from mapslake.parse.readers import Table

# Most telling first. "Anno di costruzione" and "Data delibera" are variables.
_HEADERS = (
    r"^(time period|periodo|period|time|(periodo|data) (di )?rif\w*)$",
    r"^(data|date|giorno|mese|month|trimestre|quarter)$",
    r"^(anno|anni|year|esercizio|annualita|a s|as)$",
    r"^(anno|periodo|year) ?(d[ie] |d |della )?(rif\w*|imposta|scolastico|accademico|rilevazione"
    r"|censimento|esercizio|bilancio|dat[io]|fiscale|solare|competenza)$",
)


def find_period_column(table: Table, keys: Collection[str] = ()) -> str | None:
    """Return the column that dates the rows. `keys` are the columns that name their places."""
    columns = [column for column in table.cells if column not in keys]
    for column in (c for words in _HEADERS for c in columns if mentions(c, words)):
        texts = table.cells[column]
        try:
            if (read_periods(texts[texts != ""]) != "").sum() > len(texts) / 2:
                return str(column)
        except AmbiguousError:
            return str(column)  # Parsing will name the key that settles it.
    return None
