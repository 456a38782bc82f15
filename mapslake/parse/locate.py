"""Resolves records to territories, each period on its own geography date."""

from dataclasses import dataclass
from datetime import date
from functools import reduce

import numpy as np
import pandas as pd

from mapslake.parse.keys import COORDINATES
from mapslake.parse.records import Layout
from mapslake.periods import Period
from mapslake.territories.history import History
from mapslake.territories.resolve import resolve_periods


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
    for number in sorted(np.unique(alike), key=lambda number: specs[number].geography is None):
        layout, own = layouts[number], np.flatnonzero(alike == number)
        labels, files = periods.take(own), sources[own]
        positions = {Period.from_label(p): at for p, at in labels.groupby(labels).indices.items()}
        known = {p: geographies[p.label].on_date for p in positions if p.label in geographies}
        for period, day in known.items():
            if (stated := specs[number].geography) not in (None, day):
                raise layout.source.error(
                    f"the files of {period.label} have the geography dates {day} and {stated}. "
                    "A period has one: correct `territory.geography`."
                )
        is_list, adds_up = layout.spec.is_list, layout.spec.rows == "parts"
        found, places = resolve_periods(
            history,
            specs[number],
            keys.take(own),
            positions,
            known,
            is_list=is_list,
            adds_up=adds_up,
        )
        for period, (day, expected_ids) in places.items():
            claims = geographies.setdefault(period.label, Geography(day, {})).claims
            claims |= dict.fromkeys(np.unique(files[positions[period]]).tolist(), expected_ids)
        resolved.append(found)
    rows = pd.concat(resolved).sort_index()
    texts = {f"_{c}": rows[c].astype("str").fillna("") for c in ("outcome", "reason", "suggestion")}
    ids = {"territory_id": rows["territory_id"], "_is_in_totals": rows["is_in_totals"]}
    return records.assign(**ids, **texts), geographies
