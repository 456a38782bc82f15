"""The sample's five by five plots, with made-up services under the real datasets' names."""

import shutil
from dataclasses import replace
from datetime import date

import pytest

from mapslake.demo.places import list_comuni
from mapslake.lake import open_lake
from mapslake.pipeline.marts import run_marts
from tests.support import add_spec, run

CODES = [comune.code for comune in list_comuni(date(2025, 1, 1))]
# A city in one corner, a pole in the opposite one, and a village with two services beside the city.
CITY, POLE, VILLAGE = "801014", "802012", "801004"
SOURCES = {
    "istat/popolazione": {"popolazione": (1000, {CITY: 300_000, POLE: 20_000})},
    "istat/classificazioni_comuni": {
        "superficie_kmq": (20, {}),
        "altitudine_m": (100, {}),
        "zona_altimetrica": ("Pianura", {POLE: "Montagna interna"}),
    },
    "dpcoe/aree_interne": {"classe": ("C", {POLE: "A"})},
    "eurostat/ospedali": {"ospedali": (0, {CITY: 5, POLE: 1})},
    "osm/stazioni": {"stazioni": (0, {CITY: 3, VILLAGE: 1})},
    "miur/scuole_statali": {
        "primarie": (1, {CITY: 40}),
        "secondarie_primo_grado": (0, {CITY: 20}),
        "secondarie_secondo_grado": (0, {CITY: 10, VILLAGE: 1}),
        "secondarie_secondo_grado_ordinarie": (0, {CITY: 9, VILLAGE: 1}),
    },
}


def load(lake, folder, dataset, variables, year=2024, keys=""):
    """Load a dataset in which each variable has a usual value, and some exceptions by code."""
    lines = ["title: Sample", "licence: CC-BY-4.0", "territory: {istat: code}", "period: year"]
    lines += [keys, "variables:"]
    for name, (usual, _) in variables.items():
        kind = "string, rule: last" if isinstance(usual, str) else "integer, rule: sum"
        weight = ", weight: {of: population, day: 01-01}" * (name == "popolazione")
        lines.append(f"  {name}: {{type: {kind}{weight}}}")
    lake = add_spec(lake, folder, "\n".join(lines), dataset)
    rows = [["code", "year", *variables]]
    rows += [[c, year, *(but.get(c, usual) for usual, but in variables.values())] for c in CODES]
    path = folder / "figures.csv"
    path.write_text("\n".join(";".join(map(str, row)) for row in rows))
    assert run(lake, dataset.replace("/", "_"), path) == ""
    return lake


@pytest.fixture(scope="session")
def built(copy_lake, sample_foundation, tmp_path_factory):
    """Settings of a closed lake with all marts."""
    folder = tmp_path_factory.mktemp("marts")
    with copy_lake(sample_foundation) as settings:
        with open_lake(settings) as lake:
            for dataset, variables in SOURCES.items():
                lake = load(lake, folder, dataset, variables)
            run_marts(lake).raise_failures()
        yield lake.settings


@pytest.fixture
def lake(copy_lake, built, tmp_path):
    """A copy of `built`, whose project is in `tmp_path`."""
    shutil.copytree(built.registry, tmp_path / "registry")
    (tmp_path / "include/sql/gold").mkdir(parents=True)
    with copy_lake(replace(built, registry=tmp_path / "registry")) as own, open_lake(own) as lake:
        yield lake
