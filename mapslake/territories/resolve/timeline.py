"""When a level's territories were in force, and which date a file's rows fit best."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from mapslake.territories.history import CODE_SCHEMES, FIRST_DAY, OPEN_END, Change, History
from mapslake.territories.resolve.match import Ids

COMPLETE_SHARE = 0.95
"""A file that holds this share of its provinces' comuni is taken to list them all."""

_PARENT_LEVELS = {"comune": "provincia", "provincia": "regione"}


class Timeline:
    """Cuts time into spans in which nothing changes. Matrices are territories by spans."""

    def __init__(self, history: History, level: str) -> None:
        self.history, self.level = history, level
        lives = history.codes[history.codes["level"] == level]
        if level in CODE_SCHEMES:  # An edition of functional areas applies to any date.
            lives = lives.assign(
                valid_from=np.datetime64(FIRST_DAY), valid_to=np.datetime64(OPEN_END)
            )
        self.index = pd.Index(lives["territory_id"].unique())
        self.ids: Ids = frozenset(self.index.tolist())
        bounds = np.union1d(lives["valid_from"], lives["valid_to"]).astype("datetime64[D]")
        self.starts, self.last_days = bounds[:-1], bounds[1:] - 1
        self.is_alive = self._spread(lives, "territory_id", np.ones(len(lives))) > 0
        self._in_force: dict[int, Ids] = {}

    def list_in_force(self, on_date: date) -> Ids:
        span = max(int(self.starts.searchsorted(np.datetime64(on_date), side="right")) - 1, 0)
        if span not in self._in_force:
            self._in_force[span] = frozenset(self.index[self.is_alive[:, span]].tolist())
        return self._in_force[span]

    def infer_date(self, candidates: Collection[Ids], near: date) -> date:
        """Return the date that best fits keys, each given as the territories that it may mean."""
        if not candidates:
            return max(near, FIRST_DAY)
        rows = self.index.get_indexer(pd.Index([id_ for ids in candidates for id_ in ids]))
        alive = self.is_alive[rows]
        is_sure = np.repeat(sizes := [len(ids) for ids in candidates], sizes) == 1
        fitting = alive[is_sure].sum(axis=0)
        for ids in candidates:
            if len(ids) > 1:
                fitting += self.is_alive[self.index.get_indexer(pd.Index(ids))].any(axis=0)
        spans = np.flatnonzero(fitting == fitting.max())
        if len(spans) > 1 and self.level in _PARENT_LEVELS:
            spans = self._keep_most_complete(np.unique(rows), spans)
        day = np.datetime64(near)
        days = np.maximum(self.starts[spans], np.minimum(self.last_days[spans], day))
        return days[np.abs(days - day).argmin()].item()

    def _keep_most_complete(self, rows: np.ndarray, spans: np.ndarray) -> np.ndarray:
        parents, sizes = self._parents
        held = parents[np.ix_(rows, spans)]
        is_touched = np.zeros((len(sizes), len(spans)), dtype=bool)
        is_touched[held, np.arange(len(spans))] = True
        due = (sizes[:, spans] * is_touched)[1:].sum(axis=0)
        missing = due - (held > 0).sum(axis=0)
        if not (missing <= (1 - COMPLETE_SHARE) * due).any():
            return spans
        return spans[missing == missing.min()]

    @cached_property
    def _parents(self) -> tuple[np.ndarray, np.ndarray]:
        """Each territory's parent, numbered from 1, and each parent's size, in every span."""
        links = self.history.containments
        links = links[links["type_code"] == _PARENT_LEVELS[self.level]]
        links = links[links["member_id"].isin(self.index)]
        numbers, distinct = pd.factorize(links["container_id"])
        parents = self._spread(links, "member_id", numbers + 1) * self.is_alive
        sizes = [np.bincount(span, minlength=len(distinct) + 1) for span in parents.T]
        return parents, np.column_stack(sizes)

    def _spread(self, table: pd.DataFrame, id_column: str, values: np.ndarray) -> np.ndarray:
        """Return a matrix that holds each row's value over the spans in which it is valid."""
        steps = np.zeros((len(self.index), len(self.starts) + 1), dtype=np.int16)
        rows = self.index.get_indexer(pd.Index(table[id_column]))
        for column, sign in (("valid_from", 1), ("valid_to", -1)):
            spans = self.starts.searchsorted(table[column].to_numpy("datetime64[D]"))
            np.add.at(steps, (rows, spans), (sign * values).astype(np.int16))
        return steps.cumsum(axis=1, dtype=np.int16)[:, :-1]

    @cached_property
    def endings(self) -> dict[int, Change]:
        """By territory, the merger or incorporation that ended it for good."""
        today = self.list_in_force(self.starts[-1].item())
        return {
            change.predecessor_id: change
            for change in self.history.changes
            if change.kind != "split" and change.predecessor_id in self.ids
            if change.predecessor_id not in today  # Baranzate came back.
        }

    @cached_property
    def predecessors(self) -> dict[int, set[int]]:
        """By territory, all those that ended in it, directly or not."""
        predecessors = defaultdict(set)
        for territory_id in self.endings:
            for change in self.follow(territory_id):
                predecessors[change.successor_id].add(territory_id)
        return dict(predecessors)

    def follow(self, territory_id: int) -> Iterator[Change]:
        """Yield the changes that lead from a territory to the one that has its land today."""
        while change := self.endings.get(territory_id):
            yield change
            territory_id = change.successor_id

    def add_successors(self, ids: Ids) -> Ids:
        return ids | {change.successor_id for id_ in ids for change in self.follow(id_)}

    def map_to_successors(self, on_date: date) -> dict[int, int]:
        """Return, for each territory that had ended by a date, the one that had its land then."""
        return {
            territory_id: change.successor_id
            for territory_id in self.endings
            for change in self.follow(territory_id)
            if change.on_date <= on_date
        }


@lru_cache(maxsize=8)
def load_timeline(history: History, level: str) -> Timeline:
    return Timeline(history, level)
