"""A comune's history, and what it is today."""

import difflib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

import pandas as pd

from mapslake.errors import MapslakeError
from mapslake.reconcile.succession import Succession
from mapslake.territories.history import FIRST_DAY, OPEN_END, History
from mapslake.territories.resolve.codes import load_codes
from mapslake.territories.resolve.names import load_names
from mapslake.territories.spelling import fold

_WORDS = {  # By kind of change: as the predecessor sees it, and as the successor does.
    "merger": ("merged into", "formed from"),
    "incorporation": ("became part of", "absorbed"),
    "split": ("gave land to the new", "split from"),
}


class UnknownComuneError(MapslakeError):
    """No comune has had that code or name."""


@dataclass(frozen=True, order=True)
class Event:
    on_date: date
    kind: str
    """merger, incorporation, split, recoding or renaming."""
    description: str


@dataclass(frozen=True)
class Comune:
    codice_istat: str
    denominazione: str
    provincia: str
    regione: str


@dataclass(frozen=True)
class ComuneHistory:
    last_known: Comune
    """As it is today, or was on its last day."""
    cadastral_codes: list[str]
    valid_from: date | None
    """None if it is older than the lake's history."""
    valid_to: date | None
    events: list[Event]
    today: Comune
    """Itself, or the comune that has its land."""


def look_up(history: History, text: str) -> list[ComuneHistory]:
    """Return each comune that has had an ISTAT code, a cadastral code or a name."""
    comuni = frozenset(history.territories.query("type_code == 'comune'").index.tolist())
    codes, text = load_codes(history), text.strip()
    ids = (codes.find("istat", text, "comune") | codes.find("cadastral", text, "comune")) & comuni
    if not ids:
        names = load_names(history, "comune")
        if not (ids := names.find(text)):
            spellings = {fold(name): name for name, _, _ in names.all}
            near = [name for name in spellings if fold(text) and name.startswith(fold(text))][:8]
            near = near or difflib.get_close_matches(fold(text), spellings, 3, 0.75)
            hint = f" Did you mean {' or '.join(spellings[n] for n in near)}?" if near else ""
            raise UnknownComuneError(f"No comune since 1991 has the code or name {text!r}.{hint}")
    return sorted((_tell(history, id) for id in ids), key=lambda h: h.last_known.codice_istat)


def build_code_crosswalk(history: History, on_date: date) -> pd.DataFrame:
    """Return one row for each ISTAT code that a comune has had, with its holder on a date."""
    succession, roster = Succession(history.changes), set(history.list_in_force("comune", on_date))
    codes = history.codes[history.codes["level"] == "comune"]
    codes = codes[codes["valid_from"] <= pd.Timestamp(on_date)]
    spans = codes.groupby(["identifier", "territory_id"], as_index=False).agg(
        valid_from=("valid_from", "min"), valid_to=("valid_to", "max")
    )
    ids = pd.Index(spans["territory_id"])
    holders = pd.Index([succession.find_holder(id, date.min, roster) for id in ids.tolist()])
    own, held = (history.describe(i, on_date).reset_index(drop=True) for i in (ids, holders))
    splits = {
        split.predecessor_id: split.on_date
        for split in succession.splits
        if split.on_date <= on_date and split.successor_id in roster
    }
    relation = pd.Series("same", spans.index).mask(
        spans["identifier"] != held["codice_istat"], "recoded"
    )
    return pd.DataFrame(
        {
            "codice_istat_storico": spans["identifier"],
            "denominazione_storica": own["denominazione"],
            "valid_from": spans["valid_from"].dt.date,
            "valid_to": spans["valid_to"].dt.date.where(spans["valid_to"].dt.date < OPEN_END, None),
            **held,
            "relation": relation.mask(ids != holders, "merged"),
            "split_date": [splits.get(id) for id in ids.tolist()],
        }
    )


def _tell(history: History, id: int) -> ComuneHistory:
    today, life = date.today(), history.territories.loc[id]
    start, end = life["valid_from"].date(), life["valid_to"].date()
    roster = set(history.list_in_force("comune", today))
    holder = Succession(history.changes).find_holder(id, date.min, roster)
    own = history.identifiers.query("territory_id == @id and scheme == 'catasto'")
    return ComuneHistory(
        last_known=_describe(history, id, min(max(start, today), end - timedelta(days=1))),
        cadastral_codes=own.sort_values("valid_from")["identifier"].unique().tolist(),
        valid_from=start if start > FIRST_DAY else None,
        valid_to=end if end < OPEN_END else None,
        events=sorted([*_list_changes(history, id), *_list_relabellings(history, id)]),
        today=_describe(history, holder, max(start, today)),
    )


def _describe(history: History, id: int, day: date) -> Comune:
    areas = [history.map_to_areas(level, day)[id] for level in ("provincia", "regione")]
    names = history.describe(pd.Index([id, *areas]), day)
    return Comune(names["codice_istat"].iloc[0], *names["denominazione"])


def _list_changes(history: History, id: int) -> Iterator[Event]:
    others = defaultdict(list)
    for change in history.changes:
        if id in (change.predecessor_id, change.successor_id):
            is_heir = id == change.successor_id
            other = change.predecessor_id if is_heir else change.successor_id
            others[change.on_date, change.kind, is_heir].append(other)
    for (day, kind, is_heir), ids in others.items():
        names = history.describe(pd.Index(ids), day - timedelta(days=is_heir))
        listed = ", ".join(sorted(names["denominazione"] + " (" + names["codice_istat"] + ")"))
        yield Event(day, kind, f"{_WORDS[kind][is_heir]} {listed}")


def _list_relabellings(history: History, id: int) -> Iterator[Event]:
    for kind, noun, table, column in (
        ("recoding", "code", history.codes, "identifier"),
        ("renaming", "name", history.names.query("name_type == 'official'"), "name"),
    ):
        rows = table[table["territory_id"] == id].sort_values("valid_from")
        for (_, old), (day, new) in pairwise(zip(rows["valid_from"], rows[column], strict=True)):
            if old != new:
                yield Event(day.date(), kind, f"{noun} changed from {old} to {new}")
