import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from mapslake.pipeline.stages import STAGES

TITLE = "<b>Dogs</b> | *all* [of](https://example.org) {{ them }}.md"
SPEC = f"""
title: "{TITLE}"
theme: society/pets
territory: {{level: comune, istat: code}}
variables:
  dogs: {{type: integer, rule: sum, unit: "a|b"}}
"""


@pytest.fixture(scope="module")
def parse_dags(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dags")
    specs = folder / "registry" / "pets"
    specs.mkdir(parents=True)
    for number in range(12):
        (specs / f"dogs_{number}.yaml").write_text(SPEC)
    (specs / "active.yaml").write_text(SPEC + "active: true\n")
    (specs / "broken.yaml").write_text(SPEC + "licnce: CC0\n")

    def parse(**variables):
        environment = os.environ | {
            "AIRFLOW_HOME": str(folder / "home"),
            "MAPSLAKE_DATA": str(folder / "lake"),
            "MAPSLAKE_REGISTRY": str(specs.parent),
        }
        command = [sys.executable, Path(__file__).with_name("parse_dags.py"), folder / "out.json"]
        subprocess.run(command, env=environment | variables, check=True)
        return json.loads((folder / "out.json").read_text())

    return parse


@pytest.fixture(scope="module")
def parsed(parse_dags):
    return parse_dags(PYTHONHASHSEED="1")


def list_tasks(dag):
    return {task["__var"]["task_id"]: task["__var"] for task in dag["tasks"]}


def test_a_dataset_has_the_stages_in_a_row_and_each_decides_the_outcome(parsed):
    tasks = list_tasks(parsed["dags"]["pets_dogs_0"])
    assert list(tasks) == [*STAGES, "outcome"]
    for stage, following in zip(STAGES, [*STAGES, "outcome"][1:], strict=True):
        assert set(tasks[stage]["downstream_task_ids"]) == {following, "outcome"}


def test_gold_is_the_only_outlet_and_the_foundation_wakes_the_dataset(parsed):
    dag = parsed["dags"]["pets_dogs_0"]
    outlets = {name: task["outlets"] for name, task in list_tasks(dag).items() if "outlets" in task}
    assert list(outlets) == ["refresh_gold"]
    assert "gold.pets_dogs_0" in json.dumps(outlets)
    waker = dag["timetable"]["__var"]["asset_condition"]["name"]
    assert waker in json.dumps(list_tasks(parsed["dags"]["foundation"])["build"]["outlets"])


def test_only_the_foundation_and_active_specs_start_unpaused(parsed):
    names = ["foundation", "pets_active", "pets_dogs_0"]
    assert [parsed["dags"][n]["is_paused_upon_creation"] for n in names] == [False, False, True]


def test_runs_are_spread_over_the_night_one_at_a_time_and_never_catch_up(parsed):
    dags = [dag for name, dag in parsed["dags"].items() if name.startswith("pets_")]
    crons = {dag["timetable"]["__var"]["timetable"]["__var"]["expression"] for dag in dags}
    assert len(crons) > 10
    assert {int(cron.split()[1]) for cron in crons} <= {1, 3, 4, 5}
    assert all(dag["max_active_runs"] == 1 and not dag.get("catchup") for dag in dags)


def test_telemetry_watches_its_drop_folder_and_is_never_published(parsed):
    dag = parsed["dags"]["bwdf_inflow"]
    assert dag["timetable"]["__var"]["expression"].endswith("-59/10 * * * *")
    assert set(STAGES) - set(list_tasks(dag)) == {"publish"}


def test_the_text_of_a_spec_stays_text_on_the_dags_page(parsed):
    page = MarkdownIt().enable("table").render(parsed["dags"]["pets_dogs_0"]["doc_md"])
    assert f"<h3>{TITLE.replace('<', '&lt;').replace('>', '&gt;')}</h3>" in page
    assert "<td>a|b</td>" in page


def test_a_broken_spec_disables_only_its_own_dag_and_shows_as_an_error(parsed):
    assert "pets_broken" not in parsed["dags"]
    assert list(parsed["errors"]) == ["broken_specs.py"]
    assert "broken.yaml, line 7" in parsed["errors"]["broken_specs.py"]
    assert "licence" in parsed["errors"]["broken_specs.py"]


def test_dags_serialise_identically_under_another_hash_seed(parsed, parse_dags):
    assert parse_dags(PYTHONHASHSEED="2")["hashes"] == parsed["hashes"]


def test_a_task_builds_no_other_datasets_dag(parse_dags):
    dags = parse_dags(_AIRFLOW_PARSING_CONTEXT_DAG_ID="pets_dogs_3")["dags"]
    assert [name for name in dags if name.startswith(("pets_", "mef_"))] == ["pets_dogs_3"]


def test_a_parse_imports_no_heavy_library(parsed):
    assert not {"pandas", "geopandas", "duckdb", "soda_core"} & set(parsed["modules"])
