"""Decides what becomes of each row: loaded, set aside or rejected."""

import numpy as np
import pandas as pd

from mapslake.parse.cells import Cells, is_note
from mapslake.parse.locate import Geography
from mapslake.parse.records import Layout
from mapslake.registry.spec import DatasetSpec
from mapslake.territories.history import History

ROW = ["_source", "row_number"]
_LEFT_OUT = ["file_name", "row_number", "outcome", "reason", "suggestion"]


def judge_records(
    layouts: list[Layout], records: pd.DataFrame, cells: dict[str, Cells], problems: dict[int, str]
) -> pd.DataFrame:
    """Reject the rows with a bad cell. Give the outcome `note` to those that hold no figure."""
    records = records.copy()
    bad_cells = pd.Series(problems, dtype="str").reindex(records.index, fill_value="")
    problem = records["_problem"].where(records["_problem"] != "", bad_cells)
    is_bad = (problem != "") & (records["_outcome"] == "loaded")
    records["_outcome"] = records["_outcome"].mask(is_bad, "rejected")
    records["_reason"] = records["_reason"].mask(is_bad, problem)
    if not (is_rejected := records["_outcome"] == "rejected").any():
        return records

    has_figure = (bad_cells != "").to_numpy(copy=True) | layouts[0].spec.is_list
    for found in cells.values():
        has_figure[found.records[pd.notna(found.values)]] = True
    is_unplaced = is_rejected & records["territory_id"].isna()
    is_empty = is_unplaced & ~has_figure
    records.loc[is_empty, "_reason"] += " The row has no figures."
    records.loc[is_empty, "_outcome"] = "note"
    for number, rows in records[is_unplaced].groupby("_source")["row_number"]:
        texts = layouts[number].source.table.cells.loc[rows].to_numpy(object).tolist()
        notes = rows.index[np.array([is_note(row) for row in texts], bool)]
        records.loc[notes, ["_outcome", "_reason", "_suggestion"]] = (
            "note",
            "The row is a note.",
            "",
        )

    # A row that spans several periods or dimensions stands or falls as a whole.
    is_rejected = records["_outcome"] == "rejected"
    falls = is_rejected.groupby([records[column] for column in ROW]).transform("any")
    records.loc[falls & ~is_rejected, ["_outcome", "_reason"]] = "rejected", ""
    return records


def list_left_out(layouts: list[Layout], records: pd.DataFrame) -> pd.DataFrame:
    """Return, once each, the rows of the files from which nothing was loaded."""
    is_loaded = records["_outcome"] == "loaded"
    others = records[~is_loaded.groupby([records[column] for column in ROW]).transform("any")]
    others = others.sort_values("_reason", key=lambda reasons: reasons == "", kind="stable")
    others = others.drop_duplicates(ROW)
    others = others.assign(
        outcome=others["_outcome"].where(others["_outcome"] == "rejected", "set_aside"),
        reason=others["_reason"].replace("", "The row is a total."),
        suggestion=others["_suggestion"],
    )[_LEFT_OUT]
    frames = [others]
    for layout in layouts:
        by_reader = pd.DataFrame(layout.source.table.left_out, columns=_LEFT_OUT[1:4])
        skipped = layout.skipped.rename_axis("row_number").reset_index(name="reason")
        for rows in (by_reader, skipped.assign(outcome="set_aside")):
            frames.append(rows.assign(file_name=layout.source.file_name, suggestion=""))
    types = dict.fromkeys(_LEFT_OUT, "str") | {"row_number": "int64"}
    left_out = pd.concat([frame.astype(types) for frame in frames])
    return left_out.sort_values(["file_name", "row_number"], ignore_index=True)


def summarise_periods(
    history: History, spec: DatasetSpec, loaded: pd.DataFrame, geographies: dict[str, Geography]
) -> pd.DataFrame:
    territories = loaded.groupby("period")["territory_id"].unique()
    rows = []
    for period, geography in sorted(geographies.items()):
        expected, present = geography.expected_ids, territories.get(period, [])
        is_covered = expected.isin(present)
        if spec.is_list and spec.territory.level in ("comune", "provincia"):
            # Most places may rightly have no facility; a whole region without one is a gap.
            places = history.map_to_areas(spec.territory.level, geography.on_date)
            regions = history.map_to_areas("regione", geography.on_date).groupby(places).first()
            is_covered |= regions.reindex(expected).isin(regions.reindex(present).dropna())
        rows.append((period, geography.on_date, len(expected), int(is_covered.sum())))
    periods = pd.DataFrame(
        rows, columns=["period", "geography_date", "expected_count", "covered_count"]
    )
    for column, key in (("row_count", [*ROW, "period"]), ("first_row_count", ROW)):
        counts = loaded.drop_duplicates(key)["period"].value_counts()
        periods[column] = counts.reindex(periods["period"], fill_value=0).to_numpy()
    return periods
