"""From one figure in gold back to the silver values, and the rows of the files, that made it."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

import pandas as pd

from mapslake.batches import Batch, find_batches
from mapslake.bronze.archive import verify_batch
from mapslake.errors import MapslakeError
from mapslake.lake import Lake
from mapslake.parse.batch import read_file
from mapslake.parse.tables import read_records
from mapslake.reconcile.areas import Areas
from mapslake.reconcile.crosswalk import build_crosswalk
from mapslake.reconcile.present import present_cells
from mapslake.registry.spec import DatasetSpec
from mapslake.silver.read import Edition, list_editions, read_figures
from mapslake.statuses import status_column
from mapslake.territories.history import History, load_history

MAX_ROWS = 200


@dataclass(frozen=True)
class Figure:
    """A cell of `gold.<dataset>`."""

    spec: DatasetSpec
    variable: str
    codice_istat: str
    period: str
    dimensions: Mapping[str, str]

    @property
    def stored_variables(self) -> list[str]:
        """What silver holds of it: itself, the parts of its ratio, or both."""
        names = [self.variable, *(self.spec.variables[self.variable].ratio or ())]
        return [name for name in names if name in self.spec.stored_variables]


@dataclass(frozen=True)
class SilverValue:
    territory_id: int
    codice_istat: str
    denominazione: str
    is_carried: bool
    """If not, the area has some of this territory's land and none of its figure."""
    variable: str
    value: Any
    status: str


@dataclass(frozen=True)
class SilverTrace:
    batch: Batch
    geography_date: date
    values: list[SilverValue]


@dataclass(frozen=True)
class FileRow:
    file_name: str
    row_number: int
    outcome: str
    cells: dict[str, str]
    """The whole row, by header."""
    used: list[str]
    """The headers of the cells that the figure was read from."""
    keys: list[str]
    """The headers that name its place."""


def trace_to_silver(lake: Lake, figure: Figure) -> SilverTrace:
    spec, history = figure.spec, load_history(lake.db)
    editions = list_editions(lake.db, spec.id, [int(figure.period[:4])])
    edition = next((e for e in editions if e.period.label == figure.period), None)
    if edition is None:
        raise MapslakeError(f"Silver has no {figure.period} of {spec.id}. Run the dataset.")
    sources = _find_sources(history, figure, edition)
    where = {name: [value] for name, value in figure.dimensions.items()}
    figures = read_figures(lake.db, spec, [edition], [figure.variable], where)
    ids, day = pd.Index(list(sources)), edition.geography.on_date
    # A source with no row is shown too: it is why a figure is incomplete.
    positions = pd.Index(figures.rows["territory_id"]).get_indexer(ids)
    places = history.describe(ids, day).to_numpy().tolist()
    values = []
    for name in figure.stored_variables:
        cells = figures.get_cells(name)
        shown = present_cells(name, cells.values, cells.statuses, spec.variables[name])
        for id, (code, place), at in zip(sources, places, positions, strict=True):
            value = shown[name][at] if at >= 0 else None
            status = shown[status_column(name)][at] if at >= 0 else "no row"
            value = None if pd.isna(value) else value
            values.append(SilverValue(id, code, place, sources[id], name, value, status))
    [batch] = find_batches(lake, "id = %s", edition.batch_id)
    return SilverTrace(batch, day, sorted(values, key=lambda value: value.codice_istat))


def trace_to_bronze(lake: Lake, figure: Figure, silver: SilverTrace) -> tuple[list[FileRow], int]:
    """Read the archived files again. Return the first `MAX_ROWS` rows, and how many there are."""
    spec, batch = figure.spec, silver.batch
    if damage := verify_batch(lake.storage, batch):
        raise MapslakeError(" ".join(damage) + " Restore it from a backup.")
    sources = [read_file(lake, spec, batch, file) for file in batch.files]
    layouts, records, _, _ = read_records(load_history(lake.db), spec, sources)
    is_wanted = (
        (records["period"] == figure.period)
        & records["territory_id"].isin({value.territory_id for value in silver.values})
        & records["_outcome"].isin(["loaded", "rejected"])
    )
    for name, value in figure.dimensions.items():
        is_equal = is_wanted & (records[name] == value)
        # A total that the file does not print was added up from its parts.
        if is_equal.any() or value != spec.dimensions[name].total:
            is_wanted = is_equal

    rows: list[FileRow] = []
    count = 0
    for number, layout in enumerate(layouts):
        own = records["_source"] == number
        wanted, outcomes = is_wanted[own].to_numpy(bool), records["_outcome"][own].to_numpy()
        found: dict[int, tuple[str, list[str]]] = {}
        for feed in (f for f in layout.feeds if f.variable in figure.stored_variables):
            is_taken = wanted[feed.records]
            for row, record in zip(feed.rows[is_taken], feed.records[is_taken], strict=True):
                used = found.setdefault(row, (outcomes[record], []))[1]
                used += [feed.column] if feed.column and feed.column not in used else []
        table, count = layout.source.table, count + len(found)
        keys = [table.find_column(h) for h in layout.spec.territory.key_columns.values()]
        for row in sorted(found)[: MAX_ROWS - len(rows)]:
            cells, (outcome, used) = table.cells.iloc[row], found[row]
            name = table.name or layout.source.file_name
            rows.append(
                FileRow(name, int(cells.name), outcome, dict(cells), used, [*filter(None, keys)])
            )
    return rows, count


def _find_sources(history: History, figure: Figure, edition: Edition) -> dict[int, bool]:
    """Return the territories behind the figure, each with whether its value is carried to it."""
    level, geography = figure.spec.territory.level, edition.geography
    present = set(geography.territory_ids)
    if level != "comune":  # Gold leaves these as they were published.
        codes = history.describe(pd.Index(list(present)), geography.on_date)["codice_istat"]
        return dict.fromkeys(codes.index[codes == figure.codice_istat].tolist(), True)
    areas = Areas.of_level(history, level, date.today())
    codes = history.describe(areas.ids, areas.on_date)["codice_istat"]
    links = build_crosswalk(history, level, geography.on_date, present, areas).links
    links = links[links["area_id"].isin(codes.index[codes == figure.codice_istat])]
    return dict(zip(links["territory_id"].tolist(), links["is_carried"].tolist(), strict=True))
