"""What is asked for, read from the forms in which people write it. Light to import."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time

from mapslake.errors import MapslakeError, suggest_nearest
from mapslake.registry.fetching import expand_years

LEVELS = ("comune", "provincia", "regione", "nazione", "sll2011", "sll2021", "slo")
SPLITS = ("before_split", "join")
POPULATION = "population"
"""As `per`: the loaded population that is nearest to each year."""
PERIOD = "periodo"
"""In `by`: a row for each month or day, not for each year."""


@dataclass(frozen=True)
class Target:
    """The areas to carry figures to."""

    geography: date | None = None
    """By default today, or the day of `as_of`."""
    level: str | None = None
    """By default the smallest that every variable can be given at."""
    splits: str = "before_split"
    allow_partial: bool = False

    def __post_init__(self) -> None:
        require_among("level", self.level or "comune", LEVELS)
        require_among("way to treat splits", self.splits, SPLITS)


@dataclass(frozen=True)
class ExtractRequest:
    variables: tuple[str, ...]
    """`dataset.variable`, a short name that only one loaded dataset has, or a whole dataset."""
    years: tuple[int, ...] | None = None
    target: Target = field(default_factory=Target)
    per: str | None = None
    by: tuple[str, ...] = ()
    where: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    as_of: datetime | None = None


def require_among(what: str, value: str, choices: Iterable[str]) -> None:
    if value not in (choices := list(choices)):
        listed = f" Choose from {', '.join(choices[:30])}{'...' * (len(choices) > 30)}."
        hint = suggest_nearest(value, choices) or (listed if choices else "")
        raise MapslakeError(f"There is no {what} {value!r}.{hint}")


def read_years(years: str | int | Iterable[int] | None) -> tuple[int, ...] | None:
    if years is None:
        return None
    if isinstance(years, Iterable) and not isinstance(years, str):
        years = ",".join(map(str, years))
    try:
        return tuple(expand_years(str(years)))
    except ValueError as error:
        raise MapslakeError(f"{error}.") from None


def read_geography(day: str | int | date | None) -> date | None:
    """A bare year is its 31 December."""
    if day is None:
        return None
    text = day.strftime("%Y-%m-%d") if isinstance(day, date) else str(day).strip()
    try:
        return date.fromisoformat(f"{text}-12-31" if re.fullmatch(r"\d{4}", text) else text)
    except ValueError:
        raise MapslakeError(
            f"{text!r} is not a date such as 2025-01-01, or a year for its 31 December."
        ) from None


def read_time(moment: str | date | None) -> datetime | None:
    """A bare date is the end of that day. A time with no zone is this machine's."""
    if moment is None:
        return None
    text = str(moment).strip()
    try:
        if len(text) <= len("2025-01-01"):
            return datetime.combine(date.fromisoformat(text), time.max).astimezone()
        parsed = datetime.fromisoformat(text)
        return parsed if parsed.tzinfo else parsed.astimezone()
    except (ValueError, OverflowError):
        raise MapslakeError(
            f"{text!r} is not a time such as 2026-05-17 or 2026-05-17T09:30:00+02:00."
        ) from None


def read_pairs(option: str, pairs: Iterable[str]) -> list[tuple[str, str]]:
    """Split each `NAME=VALUE` at its last `=`."""
    split = [(pair, *pair.rpartition("=")) for pair in pairs]
    for pair, name, _, value in split:
        if not (name.strip() and value.strip()):
            raise MapslakeError(f"{option} takes NAME=VALUE, not {pair!r}.")
    return [(name.strip(), value.strip()) for _, name, _, value in split]
