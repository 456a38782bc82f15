"""The water network's real files, against values worked out straight from them."""

import json
from datetime import UTC, datetime

import numpy as np
import pandas as pd
import pytest

from mapslake.pipeline.report import Request
from mapslake.pipeline.run import run_dataset
from mapslake.registry.load import Registry
from mapslake.research.export import export_gold
from mapslake.telemetry.read import read_series
from mapslake.telemetry.rules import apply_rules
from mapslake.telemetry.series import Flag, Series
from tests.support import cli, query, read_tsv

FILES = {
    "bwdf/Inflow_Data_1.xlsx": ("bwdf_inflow", "first"),
    "bwdf/Inflow_Data_2.xlsx": ("bwdf_inflow", "both"),
    "bwdf/WeatherData.xlsx": ("bwdf_weather", "both"),
}
MEASURES = {
    "data rows": "count(DISTINCT observed_at)",
    "distinct UTC": "count(DISTINCT observed_at)",
    "distinct local": "count(DISTINCT observed_at AT TIME ZONE 'Europe/Rome')",
    "rows on the day": "count(DISTINCT observed_at)",
    "new rows": "count(DISTINCT observed_at)",
    "rows also": "count(DISTINCT observed_at)",
    "values changed": "(SELECT sum(samples_changed) FROM silver.deliveries) * sign(count(*))",
    "values": "count(value)",
    "new values": "count(value)",
    "missing values": "count(*) FILTER (WHERE flag = 'missing')",
    "first instant": "min(observed_at)",
    "last instant": "max(observed_at)",
    "sum of": "sum(value)",
    "total": "sum(value)",
    "daily rainfall": "sum(value)",
    "daily volume": "sum(value) * 3.6",
    "highest": "max(value)",
    "lowest": "min(value)",
    "inflow": "min(value)",
    "air temperature": "min(value)",
}
WEATHER = {"rain": "rainfall", "temper": "temperature", "humid": "humidity", "Wind": "wind_speed"}


@pytest.fixture(scope="module")
def loaded(lake, shared):
    first, second, weather = FILES
    for file, project in ((first, "first"), (first, "both"), (second, "both"), (weather, "both")):
        spec = Registry(lake.settings).get(FILES[file][0])
        request = Request(files=(shared / "data" / file,), project=project)
        run_dataset(lake, spec, request).raise_failures()
    return lake


def test_gold_has_every_expected_value(loaded, shared):
    cases = read_tsv(shared / "expected/telemetry.tsv")
    assert len(cases) > 50
    for case in cases:
        (dataset, project), check, period = FILES[case["file"]], case["check"], case["period"]
        measure = next(sql for start, sql in MEASURES.items() if check.startswith(start))
        tag = next((tag for word, tag in WEATHER.items() if word in check), case["territory"])
        days = period.split("..")
        when = (
            f"(observed_at AT TIME ZONE 'Europe/Rome')::date BETWEEN '{days[0]}' AND '{days[-1]}'"
        )
        [(found,)] = query(
            loaded,
            f"SELECT {measure} FROM gold.{dataset} WHERE project = %s AND %s IN (tag, 'all')"
            f""" AND {f"observed_at = '{period}'" if "T" in period else when}""",
            project,
            tag,
        )
        if isinstance(found, datetime):
            assert found == datetime.fromisoformat(case["expected"]), case
        else:
            assert float(found) == pytest.approx(float(case["expected"]), abs=0.005), case


def test_the_second_delivery_adds_only_what_is_new(loaded):
    assert query(
        loaded,
        "SELECT samples_new, samples_changed, samples_unchanged, supersedes, rows_read"
        " FROM silver.deliveries WHERE batch_id = 3",
    ) == [(2353 * 10, 0, 13679 * 10, [2], 16032)]


def test_a_day_with_a_doubled_hour_has_25_samples(loaded):
    spec = Registry(loaded.settings).get("bwdf_inflow")
    days = read_series(loaded.db, spec, "both", "DMA E", step="day").set_index("observed_at")
    value, flag, samples = days.loc[datetime(2021, 10, 30, 22, tzinfo=UTC)]
    assert (value * samples * 3.6, flag, samples) == (pytest.approx(6535.278), "ok", 25)


def test_extract_adds_up_a_local_day_of_rain(loaded):
    days = ("--from", "2022-09-08", "--to", "2022-09-09", "--step", "day")
    header, row = cli(loaded.settings, "extract", "bwdf_weather.rainfall", *days).stdout.split()
    assert header == "project,tag,observed_at,value,flag,samples"
    assert row.split(",")[2] == "2022-09-07T22:00:00Z"
    assert float(row.split(",")[3]) == pytest.approx(93)


def test_export_partitions_by_project_and_year(loaded, tmp_path):
    export_gold(loaded.db, Registry(loaded.settings), tmp_path)
    assert not list(tmp_path.glob("bwdf*"))
    export_gold(loaded.db, Registry(loaded.settings), tmp_path, ["bwdf_weather"])
    export_gold(loaded.db, Registry(loaded.settings), tmp_path, ["bwdf_inflow"])
    table = pd.read_parquet(tmp_path / "bwdf_inflow")
    sums = table.groupby("project")["value"].sum().round(2).to_dict()
    assert sums == {"first": 2951564.46, "both": 3518514.92}
    assert (table["year"].astype(int) == table["observed_at"].dt.year).all()
    listed = json.loads((tmp_path / "datapackage.json").read_text())["resources"]
    assert {tmp_path / file["path"] for file in listed} == set(tmp_path.rglob("*.parquet"))


def test_few_untouched_samples_are_flagged(loaded):
    for dataset, flagged in (("bwdf_inflow", 14), ("bwdf_weather", 49)):
        statement = (
            f"SELECT count(value) FROM gold.{dataset} WHERE project = 'both' AND flag <> 'ok'"
        )
        assert query(loaded, statement) == [(flagged,)]


@pytest.mark.parametrize("fault", ["bounds", "rate_of_change", "stale"])
def test_planted_faults_are_flagged_and_nothing_else(loaded, fault):
    spec = Registry(loaded.settings).get("bwdf_inflow")
    for name, tag in spec.complete_tags().items():
        real = read_series(loaded.db, spec, "both", name)
        numbers, is_ok = real["value"].to_numpy(copy=True), (real["flag"] == "ok").to_numpy()
        places = [at for at in range(9, len(real) - 9, 499) if is_ok[at - 2 : at + 8].all()]
        planted = np.array(places)
        if fault == "bounds":
            numbers[planted] *= np.resize([-1, 1000], len(planted))
        elif fault == "rate_of_change":
            numbers[planted] = numbers[planted - 1] + tag.max_change_per_hour * 1.1
        else:
            planted = (planted[:, None] + np.arange(4)).ravel()
            numbers[planted] = numbers[np.repeat(places, 4) - 1]
        flags = np.where(np.isnan(numbers), Flag.missing, Flag.ok).astype(np.int8)
        series = Series(real["observed_at"].astype("int64").to_numpy(), numbers, flags)
        found = apply_rules(tag, series, np.zeros(len(series), int)).flags
        assert len(places) > 20
        assert (found[planted] >= Flag[fault]).all(), name
        # Only the samples at the edges of a fault may share the blame.
        assert set(np.flatnonzero(is_ok & (found != Flag.ok))) <= {
            *planted,
            *(planted + 1),
            *(planted - 1),
        }
