"""Whether a dataset is up to date: its latest period against its frequency."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from mapslake.db.connection import Connection
from mapslake.registry.spec import BaseSpec
from mapslake.resources import read_sql

# From the end of a period until the next one should be in the lake: the next period's length,
# plus the publisher's delay. Tax figures, among the slowest, come out 16 months after their year.
ALLOWANCE_DAYS = {
    "daily": 7,
    "weekly": 21,
    "monthly": 120,
    "quarterly": 275,
    "annual": 915,
    "decennial": 13 * 365,
}


@dataclass(frozen=True)
class Freshness:
    state: Literal["current", "overdue", "unscheduled", "empty"]
    """`unscheduled`: it has figures, and its frequency promises no more. `empty`: it has none."""
    latest_period: str | None = None
    age_days: int | None = None
    """Since the end of the latest period."""
    due_date: date | None = None
    """The last day on which it is current without a later period."""


def measure_freshness(
    db: Connection, specs: Iterable[BaseSpec], today: date | None = None
) -> dict[str, Freshness]:
    """Return each spec's freshness by its id, in one query. The reader's connection is enough."""
    today = today or date.today()
    latest = {dataset: rest for dataset, *rest in db.execute(read_sql("quality/latest_periods"))}

    def judge(spec: BaseSpec) -> Freshness:
        if spec.id not in latest:
            return Freshness("empty")
        label, end_date = latest[spec.id]
        age_days = max(0, (today - end_date).days)
        if spec.frequency not in ALLOWANCE_DAYS:
            return Freshness("unscheduled", label, age_days)
        due_date = end_date + timedelta(days=ALLOWANCE_DAYS[spec.frequency])
        return Freshness("overdue" if today > due_date else "current", label, age_days, due_date)

    return {spec.id: judge(spec) for spec in specs}
