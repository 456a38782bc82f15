"""The few calls to Airflow's REST API that the commands need."""

import time
from datetime import datetime
from typing import Any

import requests

from mapslake.errors import MapslakeError

TIMEOUT_S = 60


class AirflowClient:
    def __init__(self, address: str, user: str, password: str) -> None:
        self.address = address
        self._session = requests.Session()
        self._session.trust_env = False  # No proxy, and no password from .netrc.
        token = self._call("POST", "/auth/token", json={"username": user, "password": password})
        self._session.headers["Authorization"] = f"Bearer {token['access_token']}"

    def get(self, path: str, **parameters: Any) -> Any:
        return self._call("GET", f"/api/v2/{path}", params=parameters)

    def trigger(self, dag_id: str, **form: Any) -> str:
        """Start a run with these values in its trigger form, and return its id."""
        body = {"logical_date": None, "conf": form}
        return str(self._call("POST", f"/api/v2/dags/{dag_id}/dagRuns", json=body)["dag_run_id"])

    def unpause(self, dag_id: str) -> None:
        self._call("PATCH", f"/api/v2/dags/{dag_id}", json={"is_paused": False})

    def wait_for_run(self, dag_id: str, run_id: str | None, timeout_s: float) -> dict[str, Any]:
        """Return a run once it has ended. Without an id, the DAG's first run."""
        deadline = time.monotonic() + timeout_s
        while time.monotonic() < deadline:
            if run_id:
                runs = [self.get(f"dags/{dag_id}/dagRuns/{run_id}")]
            else:
                runs = self.get(f"dags/{dag_id}/dagRuns", order_by="id", limit=1)["dag_runs"]
            if runs and runs[0]["state"] in ("success", "failed"):
                return dict(runs[0])
            time.sleep(1)
        raise MapslakeError(
            f"The DAG {dag_id} has not ended yet: see {self.address}/dags/{dag_id}."
        )

    def is_parsed_since(self, dag_id: str, moment: datetime) -> bool:
        return _is_after(self.get(f"dags/{dag_id}")["last_parsed_time"], moment)

    def list_import_errors(self, since: datetime) -> dict[str, str]:
        """Return the error of each of mapslake's own DAG files that has failed since then."""
        return {
            error["filename"]: error["stack_trace"]
            for error in self.get("importErrors")["import_errors"]
            if error["bundle_name"] == "mapslake" and _is_after(error["timestamp"], since)
        }

    def is_scheduling_since(self, moment: datetime) -> bool:
        scheduler = self.get("monitor/health")["scheduler"]
        return _is_after(scheduler["latest_scheduler_heartbeat"], moment)

    def _call(self, method: str, path: str, **arguments: Any) -> Any:
        response = self._session.request(
            method, self.address + path, timeout=TIMEOUT_S, **arguments
        )
        response.raise_for_status()
        return response.json()


def _is_after(timestamp: str | None, moment: datetime) -> bool:
    return timestamp is not None and datetime.fromisoformat(timestamp) >= moment
