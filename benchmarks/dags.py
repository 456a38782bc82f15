"""Parsing the DAGs beside dag-factory, and a quiet day in Airflow beside a busy one."""

import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import yaml

from benchmarks.harness import PEERS, Bench, Row, build_environment, time_call
from benchmarks.inputs import list_codes, write_figures, write_spec
from mapslake.airflow.server import AirflowServer
from mapslake.pipeline.stages import STAGES
from mapslake.registry.load import Registry
from mapslake.registry.spec import DatasetSpec
from mapslake.resources import BUNDLED

PEER_FILE = """
from pathlib import Path
from dagfactory import load_yaml_dags

load_yaml_dags(globals(), dags_folder=str(Path(__file__).parent))
"""


def measure(bench: Bench) -> Iterator[Row]:
    settings = replace(bench.empty, registry=None)
    specs = [spec for spec in Registry(settings).load_all()[0] if isinstance(spec, DatasetSpec)]
    peer_file = _write_peer_dags(bench.folder / "peer_dags", specs)
    environment = build_environment(settings) | {"AIRFLOW_HOME": str(bench.folder / "airflow")}

    def parse(python: object, path: Path, context: dict[str, str], fewest: int) -> float:
        command = [str(python), str(PEERS / "parse_dags.py"), str(path)]
        output = subprocess.check_output(command, env=environment | context, text=True)
        seconds, count = output.splitlines()[-1].split()
        assert int(count) >= fewest, f"{path} made {count} DAGs"
        return float(seconds)

    for work, context, fewest, target in (
        (
            "The parse that a task pays",
            {"_AIRFLOW_PARSING_CONTEXT_DAG_ID": "mef_irpef"},
            1,
            "2 times",
        ),
        ("The full parse", {}, len(specs), "no slower; 3 s"),
    ):
        own, peer = (
            bench.median(lambda side=side, c=context, n=fewest: parse(*side, c, n))
            for side in (
                (sys.executable, BUNDLED / "dags/datasets.py"),
                (bench.peer_python, peer_file),
            )
        )
        measured = f"{own:.2f} s against {peer:.2f} s: {peer / own:.1f} times as fast"
        yield f"{work}, {len(specs)} datasets, beside dag-factory", measured, target
    yield _measure_days(bench)


def _write_peer_dags(folder: Path, specs: list[DatasetSpec]) -> Path:
    folder.mkdir()
    operator = "airflow.providers.standard.operators.python.PythonOperator"
    task = {"operator": operator, "python_callable": "builtins.print", "retries": 4}
    tasks = {stage: dict(task) for stage in (*STAGES, "outcome")}
    for earlier, later in pairwise(tasks):
        tasks[later]["dependencies"] = [earlier]
    for spec in specs:
        dag = {"schedule": "0 1 * * *", "start_date": "2026-01-01", "description": spec.title}
        text = yaml.safe_dump({spec.id: dag | {"catchup": False, "tasks": tasks}})
        (folder / f"{spec.id}.yaml").write_text(text)
    (folder / "dags.py").write_text(PEER_FILE)
    return folder / "dags.py"


def _measure_days(bench: Bench, count: int = 6) -> Row:
    variables, mirror = [f"v{number}" for number in range(20)], bench.folder / "daily"
    (mirror / "bench").mkdir(parents=True)
    settings = replace(bench.copy(bench.territories), mirror=mirror, registry=mirror / "registry")
    codes = {2024: list_codes(settings)}
    datasets = [write_spec(settings, f"day_{number}", variables) for number in range(count)]
    for path in mirror.glob("registry/bench/*.yaml"):
        path.write_text(f"{path.read_text()}active: true\nfiles: [{{mirror: figures.csv}}]\n")
    airflow = AirflowServer(settings)

    def run_day() -> None:
        runs = [(dataset, client.trigger(dataset)) for dataset in datasets]
        for dataset, run_id in runs:
            assert client.wait_for_run(dataset, run_id, 900)["state"] == "success"

    try:
        write_figures(mirror / "bench/figures.csv", codes, variables)
        airflow.start()
        client = airflow.log_in()
        run_day()  # Also lets the runs that Airflow starts by itself come to an end.
        write_figures(mirror / "bench/figures.csv", codes, variables, revised_share=1)
        busy, quiet = time_call(run_day), time_call(run_day)
    finally:
        airflow.stop()
    return (
        f"A day with nothing new in Airflow, {count} datasets, beside one on which all changed",
        f"{quiet:.0f} s against {busy:.0f} s: {quiet / busy:.2f} of the time",
        "a fifth",
    )
