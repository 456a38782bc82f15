"""A fictional region, with codes that no real place has, and its changes since 1991."""

import random
from dataclasses import dataclass, replace
from datetime import date
from itertools import product

REGION_CODE, REGION_NAME = "90", "Esempiolandia"
PROVINCES = {"801": ("Fintonia", "XF"), "802": ("Provettia", "XP")}


@dataclass(frozen=True)
class Comune:
    code: str
    name: str

    @property
    def province(self) -> str:
        return self.code[:3]

    @property
    def province_name(self) -> str:
        return PROVINCES[self.province][0]

    @property
    def plate(self) -> str:
        return PROVINCES[self.province][1]

    @property
    def cadastral(self) -> str:
        return f"M{7 + int(self.code[2])}{self.code[4:]}"


@dataclass(frozen=True)
class Change:
    """From `day` on, some plots of land belong to the comune `to`."""

    day: date
    plots: tuple[int, ...]
    to: Comune


_NAMES = product(
    ("Esempio", "Finto", "Inventato", "Immaginario"),
    ("Borgo", "Castel", "Monte", "Poggio", "Pian", "Rio"),
)
_FIRST = [
    Comune(f"{801 + number // 12}{number % 12 + 1:03}", f"{place} {quality}")
    for number, (quality, place) in enumerate(_NAMES)
]
# Figures are made up for plots, which never change. The last comune starts with two of them.
FIRST_OWNERS = (*_FIRST, _FIRST[-1])
CHANGES = (
    Change(date(2016, 1, 1), (0, 1), Comune("801013", "Valle Esempio")),  # a merger
    Change(date(2017, 4, 18), (24,), Comune("802013", "Nuovo Immaginario")),  # a split
    Change(date(2018, 3, 1), (6,), replace(_FIRST[6], name="Borgo Finto Terme")),  # a new name
    Change(date(2020, 7, 1), (13,), _FIRST[12]),  # an incorporation
    Change(date(2024, 1, 22), (0, 1, 2), Comune("801014", "Tre Valli Esempio")),  # merged again
)


def list_owners(day: date) -> list[Comune]:
    """Return the comune of each plot."""
    owners = list(FIRST_OWNERS)
    for change in CHANGES:
        if change.day <= day:
            owners = [change.to if n in change.plots else old for n, old in enumerate(owners)]
    return owners


def list_comuni(day: date) -> dict[Comune, list[int]]:
    """Return the comuni of a day, in the order of their codes, each with its plots."""
    owners = list_owners(day)
    return {
        comune: [plot for plot, owner in enumerate(owners) if owner == comune]
        for comune in sorted(set(owners), key=lambda comune: comune.code)
    }


def draw(low: int, high: int, *subject: object) -> int:
    """Return a number in a range: always the same one for the same subject."""
    return low + int(random.Random(repr(subject)).random() * (high - low + 1))


def count_residents(plots: list[int], year: int) -> int:
    return sum(
        draw(400, 9000, "residents", plot)
        * (1000 + draw(-6, 6, "trend", plot) * (year - 2011))
        // 1000
        for plot in plots
    )
