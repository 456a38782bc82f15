"""Seeded files of made-up figures on the real comuni."""

from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd

from mapslake.lake import open_lake
from mapslake.settings import Settings
from mapslake.territories.history import load_history

VARIABLES = [f"v{number:03}" for number in range(160)]
GEOGRAPHY = date(2025, 1, 1)


def list_codes(settings: Settings, on_date: date = GEOGRAPHY) -> list[str]:
    with open_lake(settings) as lake:
        history = load_history(lake.db)
        comuni = history.list_in_force("comune", on_date)
        return sorted(history.describe(comuni, on_date)["codice_istat"])


def write_spec(
    settings: Settings,
    name: str,
    variables: list[str] = VARIABLES,
    keys: str = "territory: {istat: codice}\nperiod: anno",
) -> str:
    assert settings.registry
    path = settings.registry / "bench" / f"{name}.yaml"
    path.parent.mkdir(parents=True, exist_ok=True)
    head = f"title: Sample figures\n{keys}\nvariables:\n"
    path.write_text(head + "".join(f"  {v}: {{type: integer, rule: sum}}\n" for v in variables))
    return f"bench_{name}"


def write_figures(
    path: Path,
    codes_by_year: dict[int, list[str]],
    variables: list[str] = VARIABLES,
    revised_share: float = 0,
) -> Path:
    keys = [(code, year) for year, codes in codes_by_year.items() for code in codes]
    random = np.random.default_rng(1)
    values = random.integers(0, 1_000_000, (len(keys), len(variables)))
    values += random.random(values.shape) < revised_share
    index = pd.MultiIndex.from_tuples(keys, names=["codice", "anno"])
    pd.DataFrame(values, index, variables).to_csv(path, sep=";")
    return path
