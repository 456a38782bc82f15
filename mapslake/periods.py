"""The stretch of time that a figure describes."""

import re
from dataclasses import dataclass
from datetime import date, timedelta


@dataclass(frozen=True, order=True)
class Period:
    """A half-open range of days, `[start, end)`, and its canonical label."""

    start: date
    end: date
    label: str

    @classmethod
    def from_label(cls, label: str) -> "Period":
        """Read `2023`, `2023/24` (a school year), `2023-Q1`, `2023-05` or `2023-05-17`."""
        if re.fullmatch(r"\d{4}", label):
            return cls._of_months(label, 1, 12)
        if re.fullmatch(r"\d{4}/\d\d", label):
            return cls._of_months(label, 9, 12)
        if re.fullmatch(r"\d{4}-Q[1-4]", label):
            return cls._of_months(label, 3 * int(label[-1]) - 2, 3)
        if re.fullmatch(r"\d{4}-\d\d", label):
            return cls._of_months(label, int(label[-2:]), 1)
        day = date.fromisoformat(label)
        return cls(day, day + timedelta(days=1), day.isoformat())

    @classmethod
    def _of_months(cls, label: str, first_month: int, months: int) -> "Period":
        year = int(label[:4])
        years_on, end_month = divmod(first_month - 1 + months, 12)
        return cls(date(year, first_month, 1), date(year + years_on, end_month + 1, 1), label)

    @property
    def year(self) -> int:
        return self.start.year

    @property
    def last_day(self) -> date:
        return self.end - timedelta(days=1)

    @property
    def is_calendar_year(self) -> bool:
        return len(self.label) == 4
