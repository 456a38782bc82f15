"""Reads gold, one project at a time. The reader's connection is enough."""

from dataclasses import replace
from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd

from mapslake.db.connection import Connection
from mapslake.errors import MapslakeError, suggest_nearest
from mapslake.registry.telemetry import TagSpec, TelemetrySpec, read_duration
from mapslake.resources import read_sql
from mapslake.telemetry.chunks import unpack_series
from mapslake.telemetry.series import FLAG_NAMES, MICROSECOND, Flag, Series, find_run_starts

_CALENDAR_STEPS = {"day": "D", "1d": "D", "week": "W", "month": "M", "year": "Y"}


class UnknownTagError(MapslakeError):
    """The project has no such tag in gold."""


class TagInfo(NamedTuple):
    name: str
    label: str | None
    unit: str | None
    first_at: datetime
    last_at: datetime


def list_projects(db: Connection, dataset: str) -> list[str]:
    query = "SELECT DISTINCT project FROM silver.tags WHERE dataset = %s AND gold_chunks <> '{}'"
    return sorted(project for (project,) in db.execute(query, [dataset]))


def list_tags(db: Connection, dataset: str, project: str) -> list[TagInfo]:
    return [
        TagInfo(*row) for row in db.execute(read_sql("telemetry/list_tags"), [dataset, project])
    ]


def read_series(
    db: Connection,
    spec: TelemetrySpec,
    project: str,
    tag: str,
    *,
    start: datetime | None = None,
    end: datetime | None = None,
    step: str | None = None,
) -> pd.DataFrame:
    """Return `observed_at` (UTC), `value` and `flag` from `start` up to but not including `end`.

    With a `step`, a row stands for the step that starts then, and `samples` counts the usable
    samples behind its value.
    """
    if start and end and start >= end:
        raise MapslakeError(f"The range ends ({end}) before it starts ({start}).")
    key = {"dataset": spec.id, "project": project, "tag": tag.replace("\0", "")}
    parameters = key | {"start": start, "end": end}
    chunks = db.execute(read_sql("telemetry/read_gold"), parameters, binary=True).fetchall()
    if not chunks and tag not in (names := [t.name for t in list_tags(db, spec.id, project)]):
        nearest = suggest_nearest(tag, names)
        raise UnknownTagError(f"{spec.id} has no tag {tag!r} in the project {project!r}.{nearest}")
    series = Series.join([unpack_series(*arrays) for arrays in chunks])
    if step is None:
        return _to_frame(series.between(start, end))
    rules = spec.index_tags()(tag) or TagSpec()
    if rules.cumulative:  # What is read at midnight was consumed the day before.
        series = replace(series, instants=series.instants - 1)
    return _downsample(series.between(start, end), rules, step, spec.timezone)


def read_moment(text: str | None, spec: TelemetrySpec) -> datetime | None:
    """Read a year, a month or an ISO date and time. With no offset it is in the spec's zone."""
    if not text:
        return None
    try:
        moment = datetime.fromisoformat(text + {4: "-01-01", 7: "-01"}.get(len(text), ""))
        if not date(1800, 1, 1) <= moment.date() <= date(2200, 1, 1):
            raise ValueError
    except ValueError:
        raise MapslakeError(
            f"{text!r} is not a time such as 2022, 2022-10-30 or 2022-10-30T01:00Z."
        ) from None
    return moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(spec.timezone))


def _downsample(series: Series, tag: TagSpec, step: str, zone: str) -> pd.DataFrame:
    opens, closes = _find_steps(series.instants, step, zone)
    starts = find_run_starts(opens)
    counts = np.add.reduceat(series.is_usable, starts, dtype=np.int64)
    totals = np.add.reduceat(np.where(series.is_usable, series.numbers, 0), starts)
    is_summed = tag.cumulative or tag.aggregate == "sum"
    values = np.where(counts > 0, totals / (1 if is_summed else counts.clip(1)), np.nan)
    steps = Series(opens[starts], values, np.maximum.reduceat(series.flags, starts))
    if tag.interval:
        due = (closes[starts] - opens[starts]) // (tag.interval // MICROSECOND)
        steps.object_to(counts < due, Flag.missing)
    return _to_frame(steps).assign(samples=counts)


def _find_steps(instants: np.ndarray, step: str, zone: str) -> tuple[np.ndarray, np.ndarray]:
    """Return the start and the end of each instant's step."""
    if step in _CALENDAR_STEPS:
        local = pd.to_datetime(instants, unit="us", utc=True).tz_convert(zone).tz_localize(None)
        codes, periods = pd.factorize(local.to_period(_CALENDAR_STEPS[step]))
        opens, closes = (_find_midnights(periods + n, zone)[codes] for n in (0, 1))
        return opens, closes
    try:
        length = read_duration(step) // MICROSECOND
    except ValueError:
        raise MapslakeError(
            f"{step!r} is not a step. Use a length such as 15min or 6h, or day, week, month, year."
        ) from None
    opens = instants // length * length
    return opens, opens + length


def _find_midnights(periods: pd.PeriodIndex, zone: str) -> np.ndarray:
    local = periods.start_time.as_unit("us")
    is_first = np.ones(len(local), bool)
    return local.tz_localize(zone, ambiguous=is_first, nonexistent="shift_forward").asi8


def _to_frame(series: Series) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "observed_at": pd.to_datetime(series.instants, unit="us", utc=True),
            "value": series.numbers,
            "flag": pd.Categorical.from_codes(series.flags, FLAG_NAMES),
        }
    )
