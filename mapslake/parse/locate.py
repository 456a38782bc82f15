"""Resolves records to territories, one period at a time."""

from dataclasses import dataclass
from datetime import date
from functools import reduce

import numpy as np
import pandas as pd

from mapslake.parse.keys import COORDINATES
from mapslake.parse.records import Layout
from mapslake.periods import Period
from mapslake.territories.history import History
from mapslake.territories.resolve import resolve_rows


@dataclass
class Geography:
    on_date: date
    claims: dict[int, pd.Index]
    """By a layout's position, the territories that its file claims to cover."""

    @property
    def expected_ids(self) -> pd.Index:
        return reduce(pd.Index.union, self.claims.values())


def locate_records(
    history: History, layouts: list[Layout], records: pd.DataFrame
) -> tuple[pd.DataFrame, dict[str, Geography]]:
    """Add the columns of a `Resolution`, with a leading `_` but for `territory_id`."""
    keys = pd.concat([layout.keys for layout in layouts], ignore_index=True)
    keys = keys.fillna(dict.fromkeys(keys.columns.difference(COORDINATES), ""))
    specs = [layout.spec.territory for layout in layouts]
    # Files that name places alike are resolved together, so all their rows choose the date.
    sources = records["_source"].to_numpy()
    alike = np.array([specs.index(spec) for spec in specs])[sources]
    # A row with no period may still be a total or a note.
    periods = records["period"].replace("", records["period"].max())

    geographies: dict[str, Geography] = {}
    resolved = []
    groups = records.groupby([periods, alike]).indices
    for period, number in sorted(groups, key=lambda group: specs[group[1]].geography is None):
        layout, known = layouts[number], geographies.get(period)
        stated = layout.spec.territory.geography
        if known and stated not in (None, known.on_date):
            raise layout.source.error(
                f"the files of {period} have the geography dates {known.on_date} and {stated}. "
                "A period has one: correct `territory.geography`."
            )
        resolution = resolve_rows(
            history,
            layout.spec.territory,
            keys.iloc[groups[period, number]],
            Period.from_label(period),
            geography=known.on_date if known else None,
            is_list=layout.spec.is_list,
            adds_up=layout.spec.rows == "parts",
        )
        claims = geographies.setdefault(period, Geography(resolution.geography_date, {})).claims
        for position in np.unique(sources[groups[period, number]]).tolist():
            claims[position] = resolution.expected_ids
        resolved.append(resolution.rows)
    rows = pd.concat(resolved).sort_index()
    texts = {f"_{c}": rows[c].astype("str").fillna("") for c in ("outcome", "reason", "suggestion")}
    places = {"territory_id": rows["territory_id"], "_is_in_totals": rows["is_in_totals"]}
    return records.assign(**places, **texts), geographies
