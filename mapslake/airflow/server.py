"""The Airflow that lives in a lake's folder, on loopback only."""

import hashlib
import json
import logging
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from importlib.metadata import version
from subprocess import Popen

import requests
from filelock import FileLock

from mapslake.airflow import processes
from mapslake.airflow.client import AirflowClient
from mapslake.airflow.configuration import (
    build_environment,
    find_home,
    list_passwords,
    prepare_database,
)
from mapslake.db.embedded import EmbeddedServer
from mapslake.errors import MapslakeError
from mapslake.lake import open_lake
from mapslake.registry.load import Registry
from mapslake.registry.spec import DatasetSpec
from mapslake.settings import Settings

log = logging.getLogger("mapslake")

# The log servers would listen on every interface. The API server reads the logs from disk.
COMPONENTS = {
    "api-server": (),
    "dag-processor": (),
    "scheduler": ("--skip-serve-logs",),
    "triggerer": ("--skip-serve-logs",),
}
START_TIMEOUT_S = 300


class AirflowServer:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.home = find_home(settings)
        self._state_path = self.home / "started.json"
        self._spawned: dict[str, Popen[bytes]] = {}

    @property
    def state(self) -> dict[str, str]:
        """The `port`, `mirror` and `fingerprint` of the last start that came to its end."""
        return json.loads(self._state_path.read_text()) if self._state_path.exists() else {}

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.state['port']}"

    def list_running(self) -> list[str]:
        return [name for name in COMPONENTS if processes.is_running(self.home, name)]

    def is_up(self) -> bool:
        return bool(self.state) and self.list_running() == list(COMPONENTS)

    def log_in(self, user: str = "admin", address: str | None = None) -> AirflowClient:
        return AirflowClient(address or self.address, user, list_passwords(self.settings)[user])

    def start(self) -> None:
        """Start the database and Airflow, unless they run already with these same settings."""
        with open_lake(self.settings):
            database_url = prepare_database(self.settings)
        self.home.mkdir(mode=0o700, exist_ok=True)
        with FileLock(self.home / "up.lock"):
            fingerprint = _fingerprint(build_environment(self.settings, database_url, port=0))
            if self.is_up() and self.state["fingerprint"] == fingerprint:
                return
            if self.is_up():
                log.info("The settings have changed: restarting Airflow.")
            self._stop()
            try:
                port = self._launch(database_url)
            except BaseException:
                self._stop()
                raise
            state = {"port": port, "mirror": self.settings.mirror or "", "fingerprint": fingerprint}
            draft = self._state_path.with_suffix(".new")
            draft.write_text(json.dumps(state, default=str))
            draft.replace(self._state_path)

    def stop(self) -> None:
        if self.home.exists():
            with FileLock(self.home / "up.lock"):
                self._stop()

    def _stop(self) -> None:
        self._state_path.unlink(missing_ok=True)
        processes.stop_all(self.home)
        while self._spawned:
            self._spawned.popitem()[1].wait()

    def _launch(self, database_url: str) -> int:
        # Each lake prefers its own port, so two that start together do not race for one.
        preferred = 8100 + zlib.crc32(bytes(self.settings.data)) % 800
        port = self.settings.claim_port("airflow", preferred)
        environment = build_environment(self.settings, database_url, port)
        # Airflow would make up the missing passwords, and print them in its log.
        (self.home / "passwords.json").write_text(json.dumps(list_passwords(self.settings)))
        log.info("Starting Airflow...")
        if processes.spawn(self.home, environment, "db", "migrate").wait():
            raise self._explain("db", "could not prepare its tables")

        started_at = datetime.now(UTC)
        self._spawn("api-server", environment)
        self._spawn("dag-processor", environment)
        address = f"http://127.0.0.1:{port}"
        self._wait("api-server", lambda: bool(self.log_in(address=address)))
        client, dags = self.log_in(address=address), self._list_expected_dags()
        self._wait("dag-processor", lambda: _has_parsed(client, dags, started_at))
        # Only a parse moves each DAG's next run past the nights that were missed.
        self._spawn("scheduler", environment)
        self._spawn("triggerer", environment)
        self._wait("scheduler", lambda: client.is_scheduling_since(started_at))
        return port

    def _list_expected_dags(self) -> list[str]:
        """The datasets share a file, so one of them stands for all."""
        specs, _ = Registry(self.settings).load_all()
        datasets = [spec.id for spec in specs if isinstance(spec, DatasetSpec)]
        names = ["foundation", *list(filter(self.settings.is_selected, datasets))[:1]]
        return [self.settings.dag_prefix + name for name in names]

    def _spawn(self, name: str, environment: dict[str, str]) -> None:
        self._spawned[name] = processes.spawn(self.home, environment, name, *COMPONENTS[name])

    def _wait(self, component: str, is_ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + START_TIMEOUT_S
        while time.monotonic() < deadline:
            for name, process in self._spawned.items():
                if process.poll() is not None:
                    raise self._explain(name, "stopped while starting")
            with suppress(requests.RequestException):
                if is_ready():
                    return
            time.sleep(0.5)
        raise self._explain(component, f"was not ready within {START_TIMEOUT_S} seconds")

    def _explain(self, command: str, fault: str) -> MapslakeError:
        path = processes.find_log(self.home, command)
        return MapslakeError(f"`airflow {command}` {fault}. See {path}, then run `mapslake up`.")


def stop_servers(settings: Settings) -> None:
    AirflowServer(settings).stop()
    EmbeddedServer(settings).stop()


def _has_parsed(client: AirflowClient, dags: list[str], started_at: datetime) -> bool:
    for file, error in client.list_import_errors(started_at).items():
        if file in ("fixed.py", "datasets.py"):
            raise MapslakeError(f"Airflow cannot load dags/{file}: {error}")
    return all(client.is_parsed_since(dag, started_at) for dag in dags)


def _fingerprint(environment: dict[str, str]) -> str:
    prefixes = ("AIRFLOW", "MAPSLAKE_", "OPENLINEAGE_")
    settings = sorted(item for item in environment.items() if item[0].startswith(prefixes))
    versions = [version("mapslake"), version("apache-airflow")]
    return hashlib.sha256(json.dumps([settings, versions]).encode()).hexdigest()
