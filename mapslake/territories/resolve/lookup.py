"""Finding territories from what a person types."""

import difflib

import pandas as pd

from mapslake.registry.territory import CODE_ROLES
from mapslake.territories.history import OPEN_END, History
from mapslake.territories.resolve.areas import load_areas
from mapslake.territories.resolve.codes import load_codes
from mapslake.territories.resolve.match import NO_IDS, Ids
from mapslake.territories.resolve.names import load_names
from mapslake.territories.resolve.spelling import fold, read_number

_LEVELS = ("regione", "provincia", "comune")


def find_territories(history: History, text: str, limit: int = 20) -> pd.DataFrame:
    """Find comuni, provinces and regions, present or past, by any of their codes or names.

    Returns `codice_istat`, `denominazione`, `type_code`, `valid_from`, `valid_to` (null while in
    force) and `match`, indexed by territory id, best first. `match` is `exact`, `partial` (the name
    contains the text) or, only when nothing else is found, `similar`.
    """
    text = text.strip()
    ends = history.territories["valid_to"]
    exact = sorted(_find_exactly(history, text), key=lambda id_: (-ends[id_].toordinal(), id_))
    found = dict.fromkeys(exact, "exact")
    if (wanted := fold(text)) and not wanted.isdigit():
        names = [pair for level in _LEVELS for pair in load_names(history, level).folded]
        partial = [(name.find(wanted), len(name), id_) for name, id_ in names if wanted in name]
        for *_, id_ in sorted(partial):
            found.setdefault(id_, "partial")
        if not found:
            similar = difflib.get_close_matches(wanted, dict(names), cutoff=0.8)
            found = {id_: "similar" for best in similar for name, id_ in names if name == best}
    ids = pd.Index(list(found)[:limit], dtype=int, name="territory_id")
    table = history.describe(ids, OPEN_END).join(history.territories.drop(columns="label"))
    return table.assign(
        valid_to=table["valid_to"].mask(table["valid_to"] == pd.Timestamp(OPEN_END)),
        match=[found[id_] for id_ in ids],
    )


def _find_exactly(history: History, text: str) -> Ids:
    codes, areas = load_codes(history), load_areas(history)
    found = [codes.find(role, text, "comune") for role in CODE_ROLES if role != "electoral"]
    if read_number(text) is None:
        found += [load_names(history, "comune").find(text)]
        found += [areas.find("provincia", text), areas.find("regione", text)]
    elif len(text) > 6:  # A shorter number is an ISTAT code.
        found += [codes.find("electoral", text, "comune")]
    return NO_IDS.union(*found)
