"""`mapslake.extract` and `mapslake.harmonize`. The lake is that of the MAPSLAKE_* settings."""

import logging
import os
import warnings
from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path
from typing import Literal

import pandas as pd

from mapslake.db.connection import Connection
from mapslake.lake import open_lake, open_reader
from mapslake.registry.load import Registry
from mapslake.research import extract as extraction
from mapslake.research.places import add_geometry
from mapslake.research.request import ExtractRequest, Target, read_geography, read_time, read_years
from mapslake.research.result import Result
from mapslake.settings import Settings

Splits = Literal["before_split", "join"]


class MapslakeWarning(UserWarning):
    """Rows or years are missing from a result, or a series has a break."""


def extract(
    variables: str | Iterable[str],
    *more: str,
    years: str | int | Iterable[int] | None = None,
    geography: str | int | date | None = None,
    level: str | None = None,
    splits: Splits = "before_split",
    allow_partial: bool = False,
    per: str | None = None,
    by: str | Iterable[str] = (),
    where: Mapping[str, str | int | Iterable[str | int]] | None = None,
    as_of: str | date | None = None,
    geometry: bool = False,
) -> pd.DataFrame:
    """Return a row for every territory and year, with each variable and its `_status`.

    The arguments are the options of `mapslake extract`. With `geometry`, the result is a
    GeoDataFrame. `attrs["codebook"]` has labels, rules, licences, editions and a citation.

    >>> extract("mef_irpef.contribuenti", years="2011,2019-2023", geography=2024)
    """
    request = ExtractRequest(
        variables=_list_texts(variables) + more,
        years=read_years(years),
        target=Target(read_geography(geography), level, splits, allow_partial),
        per=per,
        by=_list_texts(by),
        where={name: _list_texts(values) for name, values in (where or {}).items()},
        as_of=read_time(as_of),
    )
    settings = Settings.from_environment()
    with open_reader(settings) as db:
        return _hand_over(db, extraction.extract(db, Registry(settings), request), geometry)


def harmonize(
    data: pd.DataFrame | str | os.PathLike[str],
    rules: Mapping[str, str] | None = None,
    *,
    geography: str | int | date | None = None,
    level: str | None = None,
    splits: Splits = "before_split",
    allow_partial: bool = False,
    code_column: str | None = None,
    year_column: str | None = None,
    source_geography: str | int | date | None = None,
    decimal: Literal[",", "."] | None = None,
    geometry: bool = False,
) -> pd.DataFrame:
    """Carry your own figures, in a DataFrame or a file, to the comuni of another date.

    The arguments are the options of `mapslake harmonize`. Rows with unknown codes raise a
    `MapslakeWarning`, and `attrs["codebook"]["left_out"]` lists every row that is not carried.

    >>> harmonize(df, {"voters": "sum", "turnout": "ratio:voters/electors*100"})
    """
    from mapslake.pipeline.prerequisites import prepare_reconciliation
    from mapslake.research import harmonize as own

    target = Target(read_geography(geography), level, splits, allow_partial)
    request = own.HarmonizeRequest(
        rules or {}, target, code_column, year_column, read_geography(source_geography), decimal
    )
    table = (
        own.read_file(Path(data)) if isinstance(data, str | os.PathLike) else own.read_frame(data)
    )
    with open_lake() as lake:
        prepare_reconciliation(lake, request.rules.values())
        return _hand_over(lake.db, own.harmonize(lake.db, table, request), geometry)


def _list_texts(values: object) -> tuple[str, ...]:
    if isinstance(values, Iterable) and not isinstance(values, str):
        return tuple(map(str, values))
    return (str(values),)


def _hand_over(db: Connection, result: Result, geometry: bool) -> pd.DataFrame:
    for note in (*result.notes, result.summary):
        logging.getLogger("mapslake").info("%s", note)
    for warning in result.warnings:
        warnings.warn(warning, MapslakeWarning, stacklevel=3)
    table = add_geometry(db, result.table, result.places) if geometry else result.table
    table.attrs["codebook"] = result.codebook
    return table
