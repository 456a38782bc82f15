"""The registry as a whole, and its documented specs, of which no real file is at hand."""

import json
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from mapslake.bronze.download import download_batches
from mapslake.bronze.local import Mirror
from mapslake.bronze.remote import REST_DAYS
from mapslake.lake import open_lake
from mapslake.parse.batch import list_wanted, parse_batch
from mapslake.parse.readers import read_table
from mapslake.parse.source import SourceTable
from mapslake.parse.tables import parse_tables
from mapslake.registry.addresses import fill
from mapslake.registry.load import Registry
from mapslake.registry.page import write_page
from mapslake.registry.spec import DatasetSpec
from mapslake.settings import Settings
from mapslake.territories.history import load_history
from tests.registry.made_up import FIGURE, write_batch
from tests.support import read_tsv

SPECS, ERRORS = Registry(Settings(data=Path())).load_all()
DATASETS = {spec.id: spec for spec in SPECS if isinstance(spec, DatasetSpec)}
DOCUMENTED = [spec for spec in DATASETS.values() if not spec.verified]
SDMX = [spec for spec in DOCUMENTED if any(entry.sdmx for entry in spec.files)]


def test_every_spec_is_valid_and_has_its_own_title():
    assert not ERRORS
    assert len(DATASETS) >= 180
    assert [title for title, n in Counter(spec.title for spec in SPECS).items() if n > 1] == []


def test_the_page_of_datasets_is_up_to_date():
    page = Path(__file__).parents[2] / "docs/datasets.md"
    assert page.read_text(encoding="utf-8") == write_page(), "run `make docs`"


def test_documented_datasets_start_paused_and_describe_their_figures():
    for spec in DOCUMENTED:
        assert spec.description and spec.theme and not spec.active, spec.id
        for name, variable in spec.variables.items():
            assert variable.label and (variable.unit or not variable.is_number), (spec.id, name)
            is_relative = re.search(r"%|\bper\b|years|decile", variable.unit or "")
            assert not (is_relative and variable.rule == "sum"), (spec.id, name)


def test_istat_is_asked_seldom_and_never_twice_for_one_flow():
    entries = [entry for spec in SDMX for entry in spec.files]
    assert all(REST_DAYS.get(spec.frequency, 0) >= 30 for spec in SDMX)
    assert not any(entry.years for entry in entries)  # A year that is not out is asked for nightly.
    assert sum(len(entry.parts) or 1 for entry in entries) <= 120  # Half an hour at 4 a minute.
    assert len({entry.sdmx.flow for entry in entries}) == len(entries)


def test_sdmx_keys_and_codes_are_those_of_the_catalogue(shared):
    lines = (shared / "istat_sdmx_dataflows.jsonl").read_text(encoding="utf-8").splitlines()
    flows = {f"IT1,{flow['id']},{flow['version']}": flow for flow in map(json.loads, lines)}
    for spec in SDMX:
        [entry] = spec.files
        flow = flows[entry.sdmx.flow]
        assert flow["territories_listed"][spec.territory.level] > 100, spec.id
        listed = {d: c if isinstance(c, list) else c["totals"] for d, c in flow["codes"].items()}
        listed[flow["measure_dimension"]] = [measure["code"] for measure in flow["measures"]]
        key = dict(zip(flow["dimensions"], entry.sdmx.key.split("."), strict=True))
        asked = {d: entry.parts if c == "{part}" else [c] for d, c in key.items() if c}
        assert all(set(codes) <= set(listed[d]) for d, codes in asked.items()), spec.id

        declared = {d.column[0]: d for d in spec.dimensions.values()}
        for column, dimension in declared.items():
            codes = set(dimension.values) or {dimension.total} - {None}
            assert column not in asked and codes <= set(listed[column]), spec.id
        for name, variable in spec.stored_variables.items():
            chosen = {d: c.one_of for d, c in (spec.where | variable.where).items() if c.one_of}
            assert all(set(c) <= set(asked.get(d, listed[d])) for d, c in chosen.items()), name
            details = {d for d, codes in listed.items() if len(set(codes) - {"ALL", "NAP"}) > 1}
            # In tourism the activity follows from the type of accommodation.
            implied = {"ECON_ACTIVITY_NACE_2007"} if "TYPE_ACCOMMODATION" in chosen else set()
            left_open = details - {*chosen, *declared, *implied}
            assert all({*listed[d]} == {"ALL", "TOTAL", "WORLD"} for d in left_open), spec.id


def test_addresses_and_columns_are_those_on_record(shared):
    def outline(address):
        return re.sub(r"(\{[^}]*\}|[\d/.])+", "#", address)

    sources = read_tsv(shared / "sources.tsv")
    for spec in DOCUMENTED:
        entry = spec.files[-1] if spec.files else None
        if entry and entry.url:
            address = outline(fill(entry.url, 2024))
            rows = [r for r in sources if address == outline(r["url"]) or entry.url in r["notes"]]
            recorded = {c for row in rows for c in re.split(r"^some: |\|", row["columns"])}
            recorded |= {row["key"] for row in rows} | {"sheet"}
            named = {headers[0] for headers in list_wanted(spec.apply_entry(entry))}
            assert set(map(str.lower, named)) <= set(map(str.lower, recorded)), spec.id


def test_no_documented_dataset_takes_the_real_file_of_another(shared):
    for spec in DOCUMENTED:
        mirror = Mirror(shared / "data", spec)
        for entry in spec.files:
            assert not any(mirror.collect([entry], y) for y in entry.list_years() or [None])


@pytest.fixture(scope="module")
def lake(copy_lake, sample_foundation):
    with copy_lake(sample_foundation) as settings, open_lake(settings) as lake:
        yield lake


# A parser of its own reads a layout that the spec does not describe.
@pytest.mark.parametrize("spec", [s for s in DOCUMENTED if not s.read.parser], ids=lambda s: s.id)
def test_a_made_up_file_gives_every_variable_its_figure(lake, tmp_path, spec):
    spec = spec.model_copy(update={"territory": spec.territory.model_copy(update={"covers": None})})
    year, paths = write_batch(spec, tmp_path)
    lake = replace(lake, settings=replace(lake.settings, mirror=tmp_path))
    downloads = download_batches(lake, spec, year=year, files=() if spec.files else paths)
    assert not downloads.failures
    parsed = parse_batch(lake, spec, *downloads.batches)

    assert parsed.count_left_out("rejected") == 0
    figures = parsed.figures[parsed.figures["row_number"] > 0]
    figures = figures[figures["territory_id"] == figures["territory_id"].min()]
    assert not figures.duplicated(["period", *spec.dimensions]).any()
    for name, variable in spec.stored_variables.items():
        is_count = variable.aggregate in ("count", "distinct")
        assert set(figures[name]) == {
            1 if is_count else str(FIGURE) if variable.is_text else FIGURE
        }


def test_a_real_reply_of_istat_gives_each_province_once(real_lake, shared):
    """It has comuni, regions and groups of regions too, and Bolzano and Trento twice."""
    path = shared / "data/istat/sdmx_22_289_population_2022_2023.csv"
    for dataset in ("istat_indicatori_demografici", "istat_tasso_occupazione"):
        where = {"REF_AREA": DATASETS[dataset].where["REF_AREA"]}
        spec = DATASETS["istat_popolazione"].model_copy(
            update={"territory": DATASETS[dataset].territory, "where": where}
        )
        table = read_table(path, path.name, spec.read, list_wanted(spec))
        parsed = parse_tables(load_history(real_lake.db), spec, [SourceTable(table, path.name)])
        residents = parsed.figures.groupby("period")["popolazione"]
        assert parsed.count_left_out("rejected") == 0
        assert residents.size().to_dict() == {"2022": 107, "2023": 107}
        assert residents.sum()["2023"] == 58_997_201
