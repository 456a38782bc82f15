"""Shorthands for tests that run datasets."""

import csv
import os
import subprocess
import sys
import textwrap
from dataclasses import replace

from mapslake.pipeline.report import Request
from mapslake.pipeline.run import run_dataset
from mapslake.registry.load import Registry


def add_spec(lake, folder, text, dataset="test/figures"):
    """Write a spec into a registry under `folder`. Return the lake with that registry."""
    path = folder / "registry" / f"{dataset}.yaml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text))
    return replace(lake, settings=replace(lake.settings, registry=folder / "registry"))


def run(lake, dataset, *files, **request):
    """Run a dataset. Return its failures as one text, empty if there are none."""
    spec = Registry(lake.settings).get_dataset(dataset)
    report = run_dataset(lake, spec, Request(files=files, **request))
    return "\n".join(map(str, report.failures))


def query(lake, statement, *parameters):
    return lake.db.execute(statement, parameters or None).fetchall()


def environment_of(settings):
    values = {
        "MAPSLAKE_DATA": settings.data,
        "MAPSLAKE_DATABASE_URL": settings.database_url,
        "MAPSLAKE_MIRROR": settings.mirror or settings.data,  # Never the web.
        "MAPSLAKE_REGISTRY": settings.registry,
    }
    return os.environ | {name: str(value) for name, value in values.items() if value}


def start_cli(settings, *arguments):
    return subprocess.Popen(
        [sys.executable, "-m", "mapslake", *map(str, arguments)],
        env=environment_of(settings),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def cli(settings, *arguments):
    """Run the command as a process of its own."""
    process = start_cli(settings, *arguments)
    stdout, stderr = process.communicate(timeout=600)
    assert "Traceback" not in stderr, stderr
    return subprocess.CompletedProcess(arguments, process.returncode, stdout, stderr)


def read_task_states(client, dag_id, run_id):
    tasks = client.get(f"dags/{dag_id}/dagRuns/{run_id}/taskInstances")["task_instances"]
    return {task["task_id"]: task["state"] for task in tasks}


def read_tsv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
