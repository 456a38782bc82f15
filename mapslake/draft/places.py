"""Resolves a table's rows, and writes the rows to set aside and the area covered."""

import re
from dataclasses import dataclass
from datetime import date

import pandas as pd

from mapslake.draft.text import Content, Noted, drop_notes
from mapslake.parse.keys import read_keys
from mapslake.parse.source import SourceTable
from mapslake.periods import Period
from mapslake.registry.spec import ChecksSpec, DatasetSpec
from mapslake.territories.history import History
from mapslake.territories.resolve import Resolution, resolve_rows

_NO_PLACE = re.compile(
    r"(?i)0+|9{3,}|.*\b(mancant[ei]|errat[aoi]|ignot[aoi]|sconosciut[aoi]|in fase di|da definire"
    r"|fuori (regione|provincia)|non (indicat|specificat|attribui|assegnat|definit|ripartit|not"
    r"|localizzat|classificat|disponibil)\w+|unknown)\b.*|altr[oi]( comuni)?|n\.? ?d\.?"
)


@dataclass
class Places:
    territory: Content
    ids: pd.Series
    """The territory of each row that loads."""
    total_row: int | None
    """The row of the whole file's printed total, if it has exactly one."""
    counted_rows: pd.Index
    """The rows that such a total adds up."""
    coverage_pct: float


def place_rows(history: History, source: SourceTable, territory: Content, period: str) -> Places:
    def resolve() -> tuple[pd.DataFrame, Resolution]:
        keys_only = {"territory": drop_notes(territory), "variables": {"any": {}}}
        spec = DatasetSpec.model_validate({"title": "", **keys_only})
        keys = read_keys(source, spec)
        return keys, resolve_rows(history, spec.territory, keys, Period.from_label(period))

    keys, resolution = resolve()
    corrections = _set_aside(keys[resolution.rows["outcome"] == "rejected"])
    if corrections:
        territory = territory | {"corrections": corrections}
        _, resolution = resolve()
    rows = resolution.rows
    is_loaded = rows["outcome"] == "loaded"
    ids = rows.loc[is_loaded, "territory_id"]
    covers, share = _find_cover(history, territory["level"], ids, resolution.geography_date)
    if covers:
        territory = territory | {"covers": covers}
    totals = rows[rows["outcome"] == "total"]
    totals = totals[totals["territory_id"].isna()] if len(totals) > 1 else totals
    is_counted = is_loaded | ((rows["outcome"] == "set_aside") & rows["is_in_totals"])
    total_row = int(totals.index[0]) if len(totals) == 1 else None
    return Places(territory, ids, total_row, rows.index[is_counted], share)


def write_checks(coverage_pct: float) -> Content:
    """Ask of later editions a little less than this one has, if that is below the default."""
    if not coverage_pct < ChecksSpec().coverage:
        return {}
    note = f"The file has {coverage_pct:.1f}% of the territories. Is it whole?"
    return {"checks": {"coverage": Noted(int(coverage_pct * 0.98), note)}}


def _set_aside(rejected: pd.DataFrame) -> list[Content]:
    """Settle only the keys that say that there is no place. A misspelt one is for the user."""
    corrections = []
    for role in (role for role in ("name", "istat", "cadastral") if role in rejected):
        is_no_place = rejected[role].map(lambda text: bool(_NO_PLACE.fullmatch(text))).astype(bool)
        for text in rejected.loc[is_no_place, role].unique():
            corrections.append({role: text, "to": "set_aside", "reason": "Figures with no place"})
        rejected = rejected[~is_no_place]
    return corrections


def _find_cover(
    history: History, level: str, ids: pd.Series, on_date: date
) -> tuple[Noted | None, float]:
    """Return the regions, or else the provinces, that hold the rows, and how full they are."""
    own = history.map_to_areas(level, on_date)
    is_present = own.isin(ids)
    if level == "regione":  # Trento and Bolzano may stand in for their region.
        is_present |= history.map_to_areas("provincia", on_date).reindex(own.index).isin(ids)
    if not is_present.any():
        return None, 0
    covers = []
    for area_level in ("regione", "provincia")[: 1 if level == "regione" else 2]:
        areas = history.map_to_areas(area_level, on_date).reindex(own.index)
        held = areas[is_present].dropna().unique()
        share = 100 * own[is_present].nunique() / own[areas.isin(held)].nunique()
        covers.append((share, held, len(held) == areas.nunique()))
    share, _, is_national = covers[0]
    if is_national:
        return None, share
    share, held, _ = next((c for c in covers if c[0] >= ChecksSpec().coverage), covers[0])
    names = history.describe(pd.Index(held), on_date)["denominazione"]
    return Noted(sorted(names), "Where the file has rows. Is it whole?"), share
