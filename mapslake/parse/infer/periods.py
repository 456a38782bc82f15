"""Finds the column of periods of a table."""

import pandas as pd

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


def list_period_columns(table: Table) -> list[str]:
    """Return the columns that may date the rows, the likeliest first."""
    named = (column for words in _HEADERS for column in table.cells if mentions(column, words))
    years = {column: _read_years(table.cells[column]) for column in named}
    found = [c for c in years if (years[c] != "").sum() > len(table.cells) / 2]
    # Beside a year, a date in another year is that of the export, and not the period.
    return sorted(found, key=lambda column: not years[column].equals(years[found[-1]]))


def _read_years(texts: pd.Series) -> pd.Series:
    try:
        return read_periods(texts).str[:4]
    except AmbiguousError:  # Parsing will name the key that settles it.
        return texts.str.extract(r"(\d{4}|\d\d$)", expand=False).fillna("")
