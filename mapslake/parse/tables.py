"""From tables of text to figures by territory. Needs a spec and the territories, but no batch."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd

from mapslake.errors import FileError
from mapslake.parse.assemble import assemble, close_gaps
from mapslake.parse.cells import Cells, read_feed
from mapslake.parse.complete import add_totals, add_zeros
from mapslake.parse.locate import Geography, locate_records
from mapslake.parse.outcomes import judge_records, list_left_out, summarise_periods
from mapslake.parse.records import Layout, lay_out
from mapslake.parse.source import SourceTable
from mapslake.parsed import ParsedBatch
from mapslake.registry.spec import DatasetSpec
from mapslake.statuses import Status
from mapslake.territories.history import History


def read_records(
    history: History, spec: DatasetSpec, sources: Sequence[SourceTable]
) -> tuple[list[Layout], pd.DataFrame, dict[str, Cells], dict[str, Geography]]:
    """Give each record its territory and outcome. `_source` is the position of its layout."""
    layouts = [lay_out(source, spec.apply_entry(source.entry)) for source in sources]
    _check_conditions_match(layouts)
    records = pd.concat(
        [
            layout.records.assign(file_name=layout.source.file_name, _source=number)
            for number, layout in enumerate(layouts)
        ],
        ignore_index=True,
    )
    records, geographies = locate_records(history, layouts, records)
    cells, problems = _read_cells(layouts, records)
    return layouts, judge_records(layouts, records, cells, problems), cells, geographies


def parse_tables(
    history: History, spec: DatasetSpec, sources: Sequence[SourceTable]
) -> ParsedBatch:
    """Parse the tables of one edition. Raises `FileError`; bad rows end up in `left_out`."""
    layouts, records, cells, geographies = read_records(history, spec, sources)

    # A period with nothing but totals, such as the early years of a national series, is none.
    held = set(records.loc[records["_outcome"].isin(["loaded", "rejected"]), "period"].unique())
    if not held:
        first = records.iloc[0]
        raise sources[0].error(
            f"no row is about a {spec.territory.level}. Row {first['row_number']}: "
            f"{first['_reason']} Check the file, and the spec's `territory`."
        )
    geographies = {period: place for period, place in geographies.items() if period in held}
    figures = _assemble_figures(spec, records, cells)
    if spec.rows == "complete_list" and len(figures):
        figures = add_zeros(spec, figures, geographies, layouts)
    figures = close_gaps(spec, add_totals(spec, figures))
    _check_ratios(spec, figures)
    return ParsedBatch(
        figures.astype({"territory_id": "int32"}),
        summarise_periods(history, spec, records[records["_outcome"] == "loaded"], geographies),
        list_left_out(layouts, records),
        _assemble_totals(spec, records, cells, list(geographies)),
    )


def _check_conditions_match(layouts: list[Layout]) -> None:
    """A code that the publisher has renamed must not load as blanks, or as zeros."""
    fed = {feed.variable for layout in layouts for feed in layout.feeds if len(feed.rows)}
    for layout in layouts:
        for name, variable in layout.spec.variables.items():
            if variable.where and name not in fed and variable.is_required(layout.source.year):
                column, _ = min(
                    layout.source.test_rows(variable.where).items(), key=lambda test: test[1].sum()
                )
                values = layout.source.table.cells[column].unique()[:12]
                raise layout.source.error(
                    f"no row meets the `where` of {name}. The column {column!r} has "
                    f"{', '.join(map(repr, values))}. Correct it, or set `required: false`."
                )


def _check_ratios(spec: DatasetSpec, figures: pd.DataFrame) -> None:
    """Merged comuni get the quotient and the others the published ratio: the units must agree."""
    for name, variable in spec.stored_variables.items():
        if variable.ratio and {name, *variable.ratio} <= set(figures):
            quotients = figures[variable.ratio[0]] / figures[variable.ratio[1]] * variable.scale
            factor = (figures[name] / quotients).median()
            if factor < 0.2 or factor > 5:
                raise FileError(
                    f"the published {name} is about {factor:.3g} times the quotient of "
                    f"{' and '.join(variable.ratio)}. Correct its `scale`, or drop its `column`."
                )


def _read_cells(
    layouts: list[Layout], records: pd.DataFrame
) -> tuple[dict[str, Cells], dict[int, str]]:
    """Return each variable's cells, and the first bad cell of each record that has one."""
    parts = defaultdict(list)
    problems: dict[int, str] = {}
    first = 0
    for layout in layouts:
        own = records.iloc[first : first + len(layout.records)]
        for feed in layout.feeds:
            typed = read_feed(layout, feed, own)
            numbers = first + feed.records if first else feed.records
            parts[feed.variable].append(Cells(numbers, typed.values, typed.statuses))
            for position, problem in typed.problems.items():
                problems.setdefault(numbers[position], f"In the column {feed.column!r}, {problem}.")
        first += len(own)
    return {name: Cells.concat(parts.pop(name)) for name in list(parts)}, problems


def _assemble_figures(
    spec: DatasetSpec, records: pd.DataFrame, cells: dict[str, Cells]
) -> pd.DataFrame:
    is_kept = (records["_outcome"] == "loaded").to_numpy()
    if any(map(spec.find_aggregate, cells)):
        # Without its rejected rows a territory's sum would be partial, so they leave it empty.
        is_spoilt = (records["_outcome"] == "rejected") & (records["_problem"] == "")
        is_spoilt = (is_spoilt & records["territory_id"].notna()).to_numpy()
        is_kept = is_kept | is_spoilt
        for found in cells.values():
            spoilt = is_spoilt[found.records]
            found.values[spoilt], found.statuses[spoilt] = np.nan, Status.incomplete
    return assemble(spec, records[is_kept], cells, ["territory_id", "period", *spec.dimensions])


def _assemble_totals(
    spec: DatasetSpec, records: pd.DataFrame, cells: dict[str, Cells], periods: list[str]
) -> pd.DataFrame:
    if len(periods) == 1:  # A total's row often leaves the period out.
        records = records.assign(period=records["period"].replace("", periods[0]))
    is_part = (records["_outcome"] == "set_aside") & records["_is_in_totals"]
    kept = records[(is_part | (records["_outcome"] == "total")) & records["period"].isin(periods)]
    is_total = kept["_outcome"] == "total"
    # Only the rows of one total belong together.
    kept = kept.assign(is_total=is_total, _part=np.where(is_total, -1, kept.index))
    comparable = {
        name: found
        for name, found in cells.items()
        if len(kept) and spec.find_aggregate(name) in (None, "sum")
    }
    key = ["territory_id", "period", *spec.dimensions, "is_total", "_part"]
    return close_gaps(spec, assemble(spec, kept, comparable, key).drop(columns="_part"))
