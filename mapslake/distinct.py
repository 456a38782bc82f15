"""Work on a column of few distinct values, such as periods or age classes."""

from collections.abc import Callable
from typing import Any

import pandas as pd


def map_distinct(column: pd.Series, convert: Callable[[Any], Any]) -> pd.Series:
    """Like `Series.map`, which would make a Python object of every cell."""
    codes, distinct = pd.factorize(column, use_na_sentinel=False)
    converted = pd.Series([convert(value) for value in distinct])
    return converted.take(codes).set_axis(column.index).rename(column.name)
