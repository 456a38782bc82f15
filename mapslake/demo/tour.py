"""Prepares the demo's lake and has the scheduler fill it."""

import logging
import shutil
import time
from pathlib import Path

from mapslake.airflow.client import AirflowClient
from mapslake.airflow.server import AirflowServer, stop_servers
from mapslake.demo.sample import name_sample, write_sample
from mapslake.errors import MapslakeError
from mapslake.registry.load import Registry
from mapslake.registry.spec import DatasetSpec
from mapslake.settings import DEMO_MARKER, Settings

log = logging.getLogger("mapslake")

SHOWCASE = "mef_irpef"
TIMEOUT_S = 1800


def prepare_demo_lake(folder: Path, mirror: Path | None) -> Settings:
    """Return the settings of a lake that has seen no files but the mirror's, or the sample's."""
    settings = Settings(data=folder, mirror=mirror or folder / "sample")
    origin, marker = str(mirror or name_sample()), folder / DEMO_MARKER
    if not marker.exists() and folder.exists() and any(folder.iterdir()):
        raise MapslakeError(f"{folder} was not made by the demo. Move it out of the way.")
    if marker.exists() and marker.read_text() != origin:
        log.info("The demo's lake was made from other files: starting it afresh.")
        stop_servers(settings)
        shutil.rmtree(folder)
    folder.mkdir(exist_ok=True)
    marker.write_text(origin)
    if not mirror:
        write_sample(folder / "sample")
    return settings


def run_dags(settings: Settings) -> None:
    """Start Airflow and wait for a successful run of every DAG that starts unpaused."""
    specs, _ = Registry(settings).load_all()
    dags = ["foundation", *(s.id for s in specs if isinstance(s, DatasetSpec) and s.active)]
    airflow = AirflowServer(settings)
    is_new = not airflow.home.exists()
    airflow.start()
    client = airflow.log_in()
    log.info("Running %s. Watch at %s", ", ".join(dags), airflow.address)
    # In a new lake the scheduler starts each DAG by itself.
    run_ids = {} if is_new else {dag: _start_run(client, dag) for dag in dags}
    deadline = time.monotonic() + TIMEOUT_S
    for dag in dags:
        run = client.wait_for_run(dag, run_ids.get(dag), timeout_s=deadline - time.monotonic())
        if run["state"] != "success":
            raise MapslakeError(
                f"The DAG {dag} failed. Its logs are at {airflow.address}/dags/{dag}; "
                "`MAPSLAKE_DATA=.demo mapslake status` shows the login and each dataset's error."
            )
        log.info("%s: success", dag)


def _start_run(client: AirflowClient, dag: str) -> str:
    client.unpause(dag)
    return client.trigger(dag)
