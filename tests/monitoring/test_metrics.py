import json
import re

import pytest
import yaml
from fastapi.testclient import TestClient
from prometheus_client.parser import text_string_to_metric_families

from mapslake.lake import open_lake
from mapslake.resources import BUNDLED
from mapslake.web.api.app import build_app
from mapslake.web.api.backend import open_backend
from tests.catalog.releases_support import Desk
from tests.support import run

FOLDER = BUNDLED / "deploy" / "monitoring"


@pytest.fixture(scope="module")
def client(copy_lake, sample_foundation, tmp_path_factory):
    """On a lake with one good edition of 2019, and then a bad one."""
    with copy_lake(sample_foundation) as settings, open_lake(settings) as lake:
        desk = Desk(lake, tmp_path_factory.mktemp("metrics"))
        desk.deliver([1, 2, 3], year=2019)
        bad = desk.folder / "bad.csv"
        bad.write_text(f"codice,anno,valore,nota\n{desk.codes[0]},2019,many,a\n")
        assert run(desk.lake, desk.name, bad)
        with open_backend(desk.lake.settings) as backend:
            yield TestClient(build_app(backend, is_local=True), "http://localhost")


@pytest.fixture(scope="module")
def samples(client):
    client.get("/health")
    families = text_string_to_metric_families(client.get("/metrics").text)
    return [sample for family in families for sample in family.samples]


def test_metrics_tell_what_happened(samples):
    def read(name, **labels):
        (value,) = (
            sample.value
            for sample in samples
            if sample.name == f"mapslake_{name}"
            and sample.labels == {"dataset": "test_figures", **labels}
        )
        return value

    assert read("stage_attempts_total", stage="download") == 2
    assert [read("stage_failures_total", stage=stage) for stage in ("download", "check")] == [0, 1]
    assert read("stage_last_work_seconds", stage="refresh_gold") > 0
    assert read("stage_running_seconds", stage="check") == 0
    assert read("checks", outcome="failed") >= 1
    assert read("incidents", kind="failure") == read("dataset_overdue") == 1
    assert read("dataset_age_seconds") > 6 * 365 * 86_400


def test_the_rules_and_the_dashboard_name_only_exported_metrics_and_labels(samples):
    (group,) = yaml.safe_load((FOLDER / "rules.yaml").read_text())["groups"]
    panels = json.loads((FOLDER / "grafana.json").read_text())["panels"]
    queries = [*group["rules"], *(target for panel in panels for target in panel["targets"])]
    labels = {sample.name: set(sample.labels) for sample in samples}
    for query in (query for query in queries if not query["expr"].startswith("up{")):
        named = set(re.findall(r"mapslake_\w+", query["expr"]))
        assert named and named <= labels.keys(), query
        used = re.findall(r"\{(\w+)[=!]|\{\{(\w+)|\$labels\.(\w+)|by \((\w+)", str(query))
        assert set(map("".join, used)) <= set().union(*map(labels.get, named)), query


def test_the_manual_lists_every_metric(samples):
    page = (BUNDLED / "docs" / "monitoring.md").read_text()
    names = {re.sub("_(bucket|count|sum|created)$", "", sample.name) for sample in samples}
    assert set(re.findall(r"`(mapslake_\w+)`", page)) == names
