"""Chooses among the files that one pattern matches."""

import re
from collections.abc import Sequence

from mapslake.errors import MapslakeError
from mapslake.registry.fetching import FetchSpec

_YEAR, _MONTH, _DAY = r"(?P<y>(?:19|20)\d\d)", r"(?P<m>0[1-9]|1[0-2])", r"(?P<d>[0-3]\d)"
_DATES = (f"{_YEAR}[-_./]?{_MONTH}[-_./]?{_DAY}", f"{_DAY}[-_.]?{_MONTH}[-_.]?{_YEAR}")
_MONTHS = (f"{_YEAR}[-_./]?{_MONTH}", f"{_MONTH}[-_.]{_YEAR}")


def choose(names: Sequence[str], entry: FetchSpec, pattern: str) -> list[str]:
    """Apply the entry's `matches`; refuse whenever the right file would be a guess."""
    names = sorted(set(names))
    if len(names) < 2:
        return names
    found = f"{pattern!r} matches {len(names)} files: {', '.join(names[:6])}"
    if entry.matches == "all":
        stems = [re.sub(r"(\.[A-Za-z]\w{1,7})+$", "", name) for name in names]
        if len(set(stems)) < len(names):
            raise MapslakeError(
                f"{found}. Some differ only in format and would be counted twice. "
                "Remove one, or narrow the pattern."
            )
        return names
    if entry.matches == "latest":
        dates = {name: _find_date(name.rsplit("/", 1)[-1]) or _find_date(name) for name in names}
        second, latest = sorted(names, key=dates.__getitem__)[-2:]
        # An undated name, or a bare year beside a day of that year, could be the later one.
        if any(
            dates[latest][: len(dates[name])] == dates[name] for name in names if name != latest
        ):
            raise MapslakeError(
                f"{found}. Their names do not say which is the latest, {latest} or {second}. "
                "Remove one, or narrow the pattern."
            )
        return [latest]
    raise MapslakeError(
        f"{found}. Keep one, narrow the pattern, or add to the entry `matches: latest` "
        "(dated editions) or `matches: all` (parts of one whole)."
    )


def _find_date(name: str) -> tuple[str, ...]:
    """Return the latest date in a name as year, month and day, as far as it gives them."""
    dates = []
    for pattern in (*_DATES, *_MONTHS, _YEAR):
        bounded = rf"(?<!\d){pattern}(?!\d)"
        for match in re.finditer(bounded, name):
            dates.append(tuple(filter(None, map(match.groupdict().get, "ymd"))))
        name = re.sub(bounded, " ", name)
    return max(dates, default=())
