"""Follows a comune's land forwards and backwards through mergers and splits."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, timedelta

from mapslake.territories.history import Change

ONE_DAY = timedelta(days=1)


class Succession:
    def __init__(self, changes: Iterable[Change]) -> None:
        self.changes = sorted(changes)
        self.splits = [change for change in self.changes if change.kind == "split"]
        self.endings: dict[int, list[Change]] = defaultdict(list)
        self.origins: dict[int, list[Change]] = defaultdict(list)
        for change in self.changes:
            self.origins[change.successor_id].append(change)
            if change.kind != "split":
                self.endings[change.predecessor_id].append(change)
        self.changed_ids = {*self.endings, *self.origins}

    def trace_forward(self, comune: int, since: date, roster: Collection[int]) -> list[Change]:
        """Return the mergers that lead from a comune to its holder in a later roster.

        A comune that is in the roster holds itself, even if it ended and came back meanwhile.
        """
        steps = []
        while comune not in roster:
            step = next((c for c in self.endings.get(comune, ()) if c.on_date > since), None)
            if step is None:
                break
            steps.append(step)
            comune, since = step.successor_id, step.on_date
        return steps

    def find_holder(self, comune: int, since: date, roster: Collection[int]) -> int:
        steps = self.trace_forward(comune, since, roster)
        return steps[-1].successor_id if steps else comune

    def trace_back(
        self, comune: int, day: date, until: date, roster: Collection[int], apart: Collection[int]
    ) -> set[int]:
        """Return the comuni of an earlier roster whose land a comune has on a day.

        The comuni in `apart` have figures of their own, so nobody else has their land.
        """
        found = {comune} if comune in roster else set()
        for change in self.origins.get(comune, ()):
            is_undone = (
                comune in roster if change.kind == "split" else change.predecessor_id in apart
            )
            if until < change.on_date <= day and not is_undone:
                eve = change.on_date - ONE_DAY
                found |= self.trace_back(change.predecessor_id, eve, until, roster, apart)
        return found

    def date_sources(self, roster: set[int], day: date, strays: set[int]) -> dict[int, date]:
        """Return the comuni that cover a file's land once, each with the day that it stands for.

        That is the roster of the file's day, except where the file has `strays`: rows for comuni
        that were not yet born, or had ended.
        """
        sources = dict.fromkeys(roster, day)
        for stray in sorted(strays):
            births = (c for c in self.origins.get(stray, ()) if c.kind != "incorporation")
            if birth := next((c for c in births if c.on_date > day), None):
                if birth.kind == "merger":
                    for parent in self.trace_back(stray, birth.on_date, day, roster, ()):
                        sources.pop(parent, None)
                sources[stray] = birth.on_date
            elif endings := self.endings.get(stray):
                sources[stray] = endings[-1].on_date - ONE_DAY
        return sources

    def undo_mergers(self, sources: dict[int, date], day: date, present: Collection[int]) -> None:
        """Replace a source that has no row by its predecessors, if some of those have rows."""
        roster = {source for source, its_day in sources.items() if its_day >= day}
        steps = {
            (step.on_date, step.successor_id)
            for source, its_day in sources.items()
            if its_day < day
            for step in self.trace_forward(source, its_day, roster)
        }
        for on_date, heir in sorted(steps, reverse=True):
            if heir in present or heir not in sources:
                continue
            undone = [c for c in self.origins[heir] if c.on_date >= on_date and c.kind != "split"]
            for change in undone:
                sources.setdefault(change.predecessor_id, change.on_date - ONE_DAY)
            if any(change.kind == "merger" for change in undone):
                del sources[heir]
            else:
                sources[heir] = on_date - ONE_DAY
