"""Takes from a table the columns that name each row's territory."""

import numpy as np
import pandas as pd

from mapslake.parse.numbers import read_numbers
from mapslake.parse.source import SourceTable
from mapslake.registry.spec import DatasetSpec
from mapslake.registry.territory import CODE_ROLES

COORDINATES = ("longitude", "latitude")


def read_keys(source: SourceTable, spec: DatasetSpec) -> pd.DataFrame:
    """Return one column for each role that the table has, as `resolve_rows` takes them."""
    table, roles = source.table, spec.territory.key_columns
    columns = {role: table.find_column(headers) for role, headers in roles.items()}
    keys = pd.DataFrame(
        {role: table.cells[column] for role, column in columns.items() if column},
        index=table.cells.index,
    )
    if not spec.is_list:
        _copy_total_labels(keys, table.cells, spec)
    for role in keys.columns.intersection(COORDINATES):
        keys[role] = read_numbers(keys[role].str.replace(",", "."), decimal=".")
    if spec.territory.point == "geometry":
        if table.geometry is None:
            raise source.error("it has no geometry. Give `territory.point` its two columns.")
        points = table.geometry.representative_point()
        keys["longitude"], keys["latitude"] = points.x, points.y
    # One key can stand in for another, but half of a key is none.
    parts = {"istat_province", "electoral_province", *COORDINATES}
    has_key = not keys.columns.intersection([*CODE_ROLES, "name", *COORDINATES]).empty
    for role, headers in roles.items():
        if role not in keys and (role in parts or not has_key):
            raise source.report_missing(headers, f"the territory's `{role}`")
    return keys


def _copy_total_labels(keys: pd.DataFrame, cells: pd.DataFrame, spec: DatasetSpec) -> None:
    """A last row often has its "Totale" in the first column, which need not be a key."""
    is_unnamed = (keys == "").all(axis="columns").to_numpy()
    if keys.empty or spec.dimensions or not is_unnamed.any():
        return
    first = cells.iloc[:, 0].str.fullmatch(r"total[ei]?( \w+)?|italia", case=False)
    keys.iloc[np.flatnonzero(is_unnamed & first), 0] = cells.iloc[:, 0][is_unnamed & first]
