"""Changes between editions and periods that pass every check, yet that a person should see."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePosixPath
from typing import Any

from mapslake.db.connection import Connection
from mapslake.registry.spec import DatasetSpec
from mapslake.resources import read_sql

# Just under ten, so that growth cannot hide a lost decimal point.
PERIOD_FACTOR = 8
EDITION_FACTOR = 2
FILE_SIZE_FACTOR = 3
# Publishers do withhold most of a column: one IRPEF income class lost 95% of its cells in 2018.
LEAST_SHARE_SHOWN = 0.01


@dataclass(frozen=True)
class Anomaly:
    key: str
    """Stays the same while the same things are compared, so that a steward accepts it once."""
    message: str


@dataclass(frozen=True)
class _Profile:
    period: str
    year: int
    is_current: bool
    load_id: int
    files: list[dict[str, Any]]
    variables: dict[str, tuple[int, int, float]]
    """How many figures are not zero, how many are withheld, and the former's mean size."""


def find_anomalies(
    db: Connection, spec: DatasetSpec, since: datetime | None = None
) -> list[Anomaly]:
    """Compare each period with the one before it, and with its own edition as of `since`.

    Without `since`, with its previous edition.
    """
    rows = db.execute(read_sql("quality/edition_profiles"), {"dataset": spec.id, "since": since})
    profiles = [_Profile(*row) for row in rows]
    superseded = {profile.period: profile for profile in profiles if not profile.is_current}
    last_of_length: dict[int, _Profile] = {}  # A month is compared with a month, not with a year.
    anomalies: list[Anomaly] = []
    for new in (profile for profile in profiles if profile.is_current):
        for old in filter(None, [superseded.get(new.period), last_of_length.get(len(new.period))]):
            anomalies += _compare(spec, old, new)
        last_of_length[len(new.period)] = new
    return anomalies


def _compare(spec: DatasetSpec, old: _Profile, new: _Profile) -> Iterator[Anomaly]:
    is_revision = old.period == new.period
    before = "in an earlier edition" if is_revision else f"in {old.period}"
    pair = f"loads {old.load_id} {new.load_id}" if is_revision else old.period
    changes = {"files": _compare_files(old, new, before)}
    for name, variable in spec.variables.items():
        has_break = any(old.year < year <= new.year for year in variable.breaks)
        is_retired = not is_revision and not variable.is_required(new.year)
        if has_break or name not in old.variables or (is_retired and name not in new.variables):
            continue
        factor = EDITION_FACTOR if is_revision else PERIOD_FACTOR
        changes[f"variable {name}"] = _compare_variable(name, old, new, factor, before)
    for subject, change in changes.items():
        if change:
            kind, text = change
            key = f"{spec.id} {new.period}, {pair}, {subject}, {kind}"
            yield Anomaly(key, f"{spec.id} {new.period}: {text}")


def _compare_variable(
    name: str, old: _Profile, new: _Profile, factor: float, before: str
) -> tuple[str, str] | None:
    old_count, _, old_mean = old.variables[name]
    count, withheld, mean = new.variables.get(name, (0, 0, 0.0))
    if not old_count:
        return None
    if count < old_count * LEAST_SHARE_SHOWN or (count + withheld) * factor < old_count:
        return "emptied", (
            f"{name} has gone to zero or empty: {count:,} figures are left, "
            f"against {old_count:,} {before}."
        )
    if (times := max(mean / old_mean, old_mean / mean)) >= factor:
        direction = "larger" if mean > old_mean else "smaller"
        return direction, (
            f"{name} is {times:,.1f} times {direction} than {before} (a mean of {mean:,.2f} "
            f"against {old_mean:,.2f}). Has its unit changed?"
        )
    return None


def _compare_files(old: _Profile, new: _Profile, before: str) -> tuple[str, str] | None:
    old_size, size = (sum(file["size_bytes"] for file in p.files) for p in (old, new))
    old_kinds, kinds = ({PurePosixPath(f["path"]).suffix for f in p.files} for p in (old, new))
    # A zip is smaller than a CSV and holds no less.
    if kinds == old_kinds and size * FILE_SIZE_FACTOR < old_size:
        return "collapsed", f"its files hold {size:,} bytes, against {old_size:,} {before}."
    return None
