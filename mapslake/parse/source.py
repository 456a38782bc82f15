"""A table to be parsed, and the ways to find the columns and rows that a spec names."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

import numpy as np
import pandas as pd

from mapslake.distinct import map_distinct
from mapslake.errors import FileError, suggest_nearest
from mapslake.parse.readers import Table
from mapslake.parse.values import is_among
from mapslake.registry.shaping import PLACEHOLDER, Where
from mapslake.registry.spec import FileSpec


@dataclass(frozen=True)
class SourceTable:
    table: Table
    file_name: str
    year: int | None = None
    """The year of its batch."""
    download_date: date = field(default_factory=date.today)
    entry: FileSpec = field(default_factory=FileSpec.model_construct)
    """The entry of `files` whose keys apply to it."""

    def error(self, message: str) -> FileError:
        return FileError(f"{self.table.name or self.file_name}: {message}")

    def report_missing(self, headers: Sequence[str], purpose: str, fix: str = "") -> FileError:
        columns = self.table.cells.columns.tolist()
        nearest = next(filter(None, (suggest_nearest(h, columns) for h in headers)), None)
        found = nearest or f" It has {', '.join(map(repr, columns[:12]))}."
        return self.error(
            f"there is no column {' or '.join(map(repr, headers))} for {purpose}.{found} "
            f"If it was renamed, add its new header to the spec{fix}."
        )

    def require_column(self, headers: Sequence[str], purpose: str) -> pd.Series:
        if (column := self.table.find_column(headers)) is None:
            raise self.report_missing(headers, purpose)
        return self.table.cells[column]

    def test_rows(self, where: Where) -> dict[str, np.ndarray]:
        """Return, by column, which rows meet its condition."""
        results = {}
        for header, condition in where.items():
            texts = self.require_column([header], "a condition")
            meets = ~is_among(texts, self._fill_year(condition.none_of or ()))
            if condition.one_of is not None:
                meets &= is_among(texts, self._fill_year(condition.one_of))
            if condition.matches is not None:
                pattern = re.compile(self._fill_year([condition.matches])[0], re.IGNORECASE)
                meets &= map_distinct(texts, pattern.fullmatch).notna().to_numpy()
            results[str(texts.name)] = meets
        return results

    def select_rows(self, where: Where) -> np.ndarray:
        everything = np.ones(len(self.table.cells), bool)
        return np.logical_and.reduce([everything, *self.test_rows(where).values()])

    def find_spread(self, headers: Sequence[str]) -> dict[str, dict[str, str]]:
        """Return the columns that these headers name, each with what its placeholders stand for."""
        found: dict[str, dict[str, str]] = {}
        for template in filter(PLACEHOLDER.search, headers):
            pattern = _compile_template(template)
            for column in self.table.cells.columns:
                if match := pattern.fullmatch(_drop_accents(column)):
                    parts = {name: column[slice(*match.span(name))] for name in pattern.groupindex}
                    before = parts.pop("_before", None)
                    if before is None or int(before) + 1 == int(parts["year"]):
                        found.setdefault(column, parts)
        plain = self.table.find_column([h for h in headers if not PLACEHOLDER.search(h)])
        return found | ({} if plain is None else {plain: {}})

    def _fill_year(self, texts: Sequence[str]) -> tuple[str, ...]:
        if self.year is None and any("{year}" in text for text in texts):
            raise self.error("a condition needs the file's year. Give it with --year.")
        return tuple(text.replace("{year}", str(self.year)) for text in texts)


def _compile_template(template: str) -> re.Pattern[str]:
    """Like plain headers, a template ignores case, accents, spacing and punctuation."""
    special = {"year": r"(?P<year>(?:19|20)\d\d)", "year-1": r"(?P<_before>\d{4})"}
    pieces = []
    for number, part in enumerate(PLACEHOLDER.split(template)):
        if number % 2:
            pieces.append(special.get(part, rf"(?P<{part}>.+?)"))
        else:
            pieces += re.findall(r"[^\W_]+|%", _drop_accents(part))
    gap = r"[-\s_.,:;/|()\[\]'’°º–—]*"
    return re.compile(gap + gap.join(pieces) + gap, re.IGNORECASE)


def _drop_accents(text: str) -> str:
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in text)
