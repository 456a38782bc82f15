"""Sets each total that the publisher printed beside the sum of its rows."""

import numpy as np
import pandas as pd

from mapslake.parsed import ParsedBatch
from mapslake.registry.spec import DatasetSpec
from mapslake.statuses import Status, status_column
from mapslake.territories.history import History

_WHOLE_FILE = -1
_COLUMNS = {
    "file_name": "str",
    "row_number": "int64",
    "variable": "str",
    "printed": "float64",
    "added": "float64",
    "has_gaps": "bool",
}


def compare_totals(history: History, spec: DatasetSpec, parsed: ParsedBatch) -> pd.DataFrame:
    """Return a row per printed total of a variable that sums.

    Where `has_gaps`, cells are suppressed or territories missing: the total is an upper bound.
    """
    compared = [pd.DataFrame({name: pd.Series(dtype=kind) for name, kind in _COLUMNS.items()})]
    totals = parsed.totals
    names = [
        name
        for name, variable in spec.variables.items()
        if variable.rule == "sum" and variable.type != "boolean" and name in totals
    ]
    if totals.empty or not names or not totals["is_total"].any():
        return compared[0]
    totals = totals.assign(area_id=totals["territory_id"].fillna(_WHOLE_FILE).astype("int64"))
    printed, unassigned = totals[totals["is_total"]], totals[~totals["is_total"]]
    members = _list_members(history, spec, parsed, set(printed["area_id"]))
    keys = ["period", *spec.dimensions, "area_id"]

    rows = parsed.figures.merge(members, on=["period", "territory_id"])
    groups = [rows[key] for key in keys]
    wanted = pd.MultiIndex.from_frame(printed[keys])
    sums = rows[names].groupby(groups).sum().reindex(wanted, fill_value=0)
    is_shown = (
        rows[[status_column(name) for name in names]].set_axis(names, axis=1) < Status.suppressed
    )
    shown = is_shown.groupby(groups).sum().reindex(wanted, fill_value=0)

    # The whole file's total is of the rows that it has; an area's, of all its territories.
    sizes = members.groupby(["period", "area_id"]).size()
    area_sizes = sizes.reindex(
        pd.MultiIndex.from_frame(printed[["period", "area_id"]]), fill_value=0
    )
    file_sizes = rows.groupby(keys).size().reindex(wanted, fill_value=0)
    needed = np.where(printed["area_id"] == _WHOLE_FILE, file_sizes, area_sizes)

    # Figures of no territory belong to the country's total, and may belong to a smaller one.
    is_country = (
        printed["area_id"].map(history.territories["type_code"]).fillna("nazione") == "nazione"
    )
    slices = ["period", *spec.dimensions]
    extra = (
        printed[slices].join(unassigned.groupby(slices)[names].sum(), on=slices)[names].fillna(0)
    )
    for name in names:
        added = sums[name].to_numpy()
        with_extra = added + extra[name].to_numpy() * is_country.to_numpy()
        # A publisher may or may not count them in: take the reading that is nearer.
        is_nearer = abs(with_extra - printed[name]) < abs(added - printed[name])
        part = printed[["file_name", "row_number"]].assign(
            variable=name,
            printed=printed[name],
            added=np.where(is_nearer, with_extra, added),
            has_gaps=(shown[name].to_numpy() < needed)
            | (needed == 0)
            | (~is_country & (extra[name] != 0)),
        )
        compared.append(part.dropna(subset="printed").astype(_COLUMNS))
    return pd.concat(compared, ignore_index=True)


def _list_members(
    history: History, spec: DatasetSpec, parsed: ParsedBatch, area_ids: set[int]
) -> pd.DataFrame:
    """Return `period`, `area_id` and `territory_id` for the areas that have a total."""
    rows = parsed.figures[["period", "territory_id"]].drop_duplicates()
    members = [rows.assign(area_id=_WHOLE_FILE)]
    types = history.territories["type_code"]
    levels = set(types.reindex(list(area_ids)).dropna()) & {"provincia", "regione", "nazione"}
    for on_date, periods in parsed.periods.groupby("geography_date")["period"]:
        day = pd.Timestamp(on_date).date()
        own = history.map_to_areas(spec.territory.level, day)
        if spec.territory.level == "regione":  # Trento and Bolzano may stand in for their region.
            provinces = history.map_to_areas("provincia", day).reindex(own.index)
            own = own.mask(provinces.isin(rows["territory_id"]), provinces)
        for level in sorted(levels):
            pairs = pd.DataFrame({"territory_id": own, "area_id": history.map_to_areas(level, day)})
            pairs = pairs.dropna().astype("int64").drop_duplicates()
            members.append(pairs[pairs["area_id"].isin(area_ids)].merge(periods, how="cross"))
    return pd.concat(members, ignore_index=True)
