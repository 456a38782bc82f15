"""Drafts the keys that turn one table into figures."""

import pandas as pd

from mapslake.draft import repeats
from mapslake.draft.columns import read_columns
from mapslake.draft.dating import Dating, find_dating
from mapslake.draft.places import place_rows, write_checks
from mapslake.draft.sdmx import draft_observations
from mapslake.draft.text import Content, Noted
from mapslake.draft.variables import write_variables
from mapslake.parse.infer.headers import is_identifier
from mapslake.parse.infer.keys import Keys
from mapslake.parse.source import SourceTable
from mapslake.territories.history import History


def draft_table(history: History, source: SourceTable, keys: Keys) -> tuple[Content, Dating]:
    table = source.table
    measures = [h for h in table.cells if h not in keys.columns and not _is_label(table.cells[h])]
    dating = find_dating(table, source.file_name, measures)
    measures = [header for header in measures if header != dating.column]
    places = place_rows(history, source, keys.territory, dating.latest)
    if places.ids.empty:
        raise source.error("none of its rows is in a known territory. Check the file.")
    doubt = f"Check the key: {', '.join(map(repr, keys.rivals))} names other places."
    content: Content = {"territory": Noted(places.territory, doubt if keys.rivals else "")}
    content |= {"period": dating.period} if dating.period else {}
    cells = table.cells.loc[places.ids.index]
    if dating.column and table.find_column("OBS_VALUE"):
        return content | draft_observations(cells, keys.columns, dating.column), dating

    columns = read_columns(table, measures, places)
    groups = cells.groupby([places.ids, *filter(None, [dating.column])]).ngroup()
    has_repeats = groups.duplicated().any()
    is_usual = groups.duplicated(keep=False).mean() > 0.5
    may_be_divided = is_usual and not repeats.has_sites(cells, groups)
    divided_by = repeats.find_dimensions(cells, groups, columns) if may_be_divided else []
    if dimensions := repeats.write_dimensions(cells, divided_by):
        content["dimensions"] = dimensions
    columns = [column for column in columns if column.header not in divided_by]
    content |= _find_grouped(cells, [c.header for c in columns if c.keys["type"] == "string"])
    variables = write_variables(columns, dating.templates, places, dimensions)
    content["variables"] = variables or repeats.count_rows(dimensions)
    if has_repeats and not dimensions:
        figures = [column.header for column in columns if column.values is not None]
        labels = [header for header in cells if header not in figures]
        del content["variables"]  # It comes last.
        content |= repeats.combine_rows(cells, groups, labels, variables)
    used = {dating.column, *divided_by, *(column.header for column in columns)}
    unused = ", ".join(repr(h) for h in cells if h not in used and h not in keys.columns)
    note = unused and f"Left out as codes, names or empty: {unused}."
    content["variables"] = Noted(content["variables"], note)
    return content | write_checks(places.coverage_pct), dating


def _is_label(texts: pd.Series) -> bool:
    """Say whether a column is a code or a name: by its header, or by zeros that no figure has."""
    return is_identifier(str(texts.name)) or bool(texts.str.fullmatch(r"0\d{2,}").mean() > 0.1)


def _find_grouped(cells: pd.DataFrame, headers: list[str]) -> Content:
    """Some rows may carry the figure of a whole group of comuni."""
    for header in headers:
        texts = cells[header].str.lower()
        if (texts == "comune").mean() > 0.5 and texts.str.match("aggregazione").any():
            note = "These rows share one figure, which gold leaves empty."
            return {"grouped": Noted({header: {"not": "Comune"}}, note)}
    return {}
