"""Comuni in memory, to be found by code, name and place."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np
import pandas as pd
import shapely
from fastapi import HTTPException

from mapslake.db.connection import Connection, fetch_value
from mapslake.reconcile.areas import Areas
from mapslake.research.lookup import build_code_crosswalk
from mapslake.research.places import Places, add_geometry
from mapslake.territories.history import History, in_force, load_history
from mapslake.territories.spelling import fold, read_number
from mapslake.territories.version import find_territories_version
from mapslake.web.api.access import Visit
from mapslake.web.api.backend import Backend
from mapslake.web.api.replies import Json
from mapslake.web.api.tables import FrozenTable, find_release

IDENTITY = [
    *("codice_istat", "denominazione", "codice_provincia", "denominazione_provincia"),
    *("sigla_provincia", "codice_regione", "denominazione_regione"),
]
MARTS = ("comuni_aggregati", "comuni_anagrafica")
_FORMER = ["codice_istat_storico", "denominazione_storica", "valid_to", "relation"]


@dataclass(frozen=True, eq=False)
class Atlas:
    comuni: list[Json]
    """Their IDENTITY, in order of code. The other methods speak of positions in this list."""
    shapes: np.ndarray
    former_names: list[tuple[str, str]]
    """Each with the code of the comune that it now leads to."""
    release_hash: str | None = None

    @cached_property
    def positions(self) -> dict[str, int]:
        return {comune["codice_istat"]: position for position, comune in enumerate(self.comuni)}

    def find_named(self, text: str) -> list[int]:
        """Whole names first, then beginnings, then parts. A former name follows today's."""
        wanted = fold(text)
        found = sorted(
            (name != wanted, is_former, not name.startswith(wanted), position)
            for name, is_former, position in self._names
            if wanted and wanted in name
        )
        return list(dict.fromkeys(match[-1] for match in found))

    def find_touching(self, shape: shapely.Geometry) -> set[int]:
        near = self._tree.query(shape)
        return set(near[shapely.intersects(shape, self.shapes[near])].tolist())

    @cached_property
    def _names(self) -> list[tuple[str, bool, int]]:
        own = [(fold(c["denominazione"]), False, at) for at, c in enumerate(self.comuni)]
        former = {(fold(name), True, self.positions[code]) for name, code in self.former_names}
        return own + list(former - {(name, True, position) for name, _, position in own})

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree(self.shapes)


def load_atlas(visit: Visit, db: Connection) -> Atlas:
    """Today's comuni or, for an untrusted caller, those of an approved release."""
    if visit.is_trusted:
        return load_todays_atlas(visit.backend, db)
    for mart in MARTS:
        if table := find_release(visit.backend, db, mart):
            return _draw_release(table)
    raise HTTPException(404, f"Neither {' nor '.join(MARTS)} has an approved release.")


def load_todays_atlas(backend: Backend, db: Connection) -> Atlas:
    return backend.atlases.get(("atlas", *read_version(db)), lambda: _draw_today(backend))


def load_code_index(backend: Backend, db: Connection) -> dict[str, list[Json]]:
    return backend.atlases.get(("codes", *read_version(db)), lambda: _index_codes(backend))


def read_version(db: Connection) -> tuple[object, ...]:
    if not (version := find_territories_version(db)):
        raise HTTPException(503, "The territories are not loaded. Run `mapslake run foundation`.")
    return version, date.today()


def _draw_release(table: FrozenTable) -> Atlas:
    def draw() -> Atlas:
        _, rows = table.read([*IDENTITY, "geometria"], {}, slice(None))
        shapes = shapely.from_wkt([row.pop("geometria") for row in rows])
        return Atlas(rows, shapes, [], table.release_hash)

    return table.backend.atlases.get(table.release_hash, draw)


def _draw_today(backend: Backend) -> Atlas:
    today = date.today()
    with backend.researcher.connection() as db:
        history = load_history(db)
        areas = Areas.of_level(history, "comune", today)
        names = history.describe(areas.ids, today).sort_values("codice_istat")
        shapes = np.full(len(names), None)
        if fetch_value(db, "SELECT EXISTS (SELECT FROM silver.territory_boundaries)"):
            shapes = add_geometry(db, names, Places(areas, names)).geometry.to_numpy()
        comuni = _add_areas(history, names, today)[IDENTITY].astype(object)
        former = _list_codes(history, today).merge(history.names[["territory_id", "name"]])
    former = former[former["codice_istat"].isin(names["codice_istat"])]
    return Atlas(
        comuni.where(comuni.notna(), None).to_dict("records"),
        shapes,
        list(zip(former["name"], former["codice_istat"], strict=True)),
    )


def _add_areas(history: History, comuni: pd.DataFrame, day: date) -> pd.DataFrame:
    plates = in_force(history.identifiers.query("scheme == 'sigla'"), day).set_index("territory_id")
    columns = {"sigla_provincia": history.map_to_areas("provincia", day).map(plates["identifier"])}
    for level in ("provincia", "regione"):
        ids = history.map_to_areas(level, day)
        areas = history.describe(pd.Index(ids), day).set_axis(ids.index)
        columns[f"codice_{level}"] = areas["codice_istat"]
        columns[f"denominazione_{level}"] = areas["denominazione"]
    return comuni.assign(**columns)


def _list_codes(history: History, day: date) -> pd.DataFrame:
    """The crosswalk, with the id of the comune that had each code."""
    codes = history.codes[history.codes["level"] == "comune"]
    owners = codes.assign(valid_from=codes["valid_from"].dt.date)
    owners = owners[["identifier", "valid_from", "territory_id"]]
    return build_code_crosswalk(history, day).merge(
        owners,
        left_on=["codice_istat_storico", "valid_from"],
        right_on=["identifier", "valid_from"],
    )


def follow_code(backend: Backend, db: Connection, text: str) -> list[tuple[str, Json | None]]:
    """Return the ISTAT code meant and then, if it has ended, today's with what became of it."""
    index, number = load_code_index(backend, db), read_number(text)
    found = index.get(text.upper() if number is None else f"{number:06}")
    if not found:
        raise HTTPException(
            404,
            f"No comune since 1991 has had the code {text!r}. Search with /api/v1/comuni?name=.",
        )
    found = [row for row in found if row["relation"] == "same"] or found
    if len(heirs := sorted({row["codice_istat"] for row in found})) > 1:
        raise HTTPException(409, f"{text} has meant several comuni, now {' and '.join(heirs)}.")
    last = found[-1]
    steps: list[tuple[str, Json | None]] = [(last["codice_istat_storico"], None)]
    if last["relation"] != "same":
        steps.append((last["codice_istat"], {name: last[name] for name in _FORMER}))
    return steps


def _index_codes(backend: Backend) -> dict[str, list[Json]]:
    with backend.researcher.connection() as db:
        history = load_history(db)
        codes = _list_codes(history, date.today()).sort_values("valid_from")
        cadastral = history.identifiers.query("scheme == 'catasto'")[["territory_id", "identifier"]]
    index = defaultdict(list)
    for table in (codes, codes.drop(columns="identifier").merge(cadastral)):
        for row in table[["identifier", "codice_istat", *_FORMER]].to_dict("records"):
            index[row["identifier"]].append(row)
    return dict(index)
