"""A pipeline's runs, from Airflow and from the command line alike."""

from urllib.parse import quote

from mapslake.catalog.openmetadata.entities import Entity
from mapslake.catalog.openmetadata.progress import recall, remember
from mapslake.catalog.openmetadata.server import Json, Server, count_milliseconds
from mapslake.resources import read_sql


def send_runs(server: Server, job: str, pipeline: Entity) -> None:
    """A run is sent again once more of its stages have ended, and replaces itself."""
    db, key = server.lake.db, f"{pipeline.id}/runs"
    tasks = [task["name"] for task in pipeline.children]
    db.execute("DELETE FROM private.stage_runs WHERE ended_at < now() - interval '30d'")
    parameters = {"job": job, "since": recall(db, key) or "-infinity"}
    runs = db.execute(read_sql("lineage/unsent_runs"), parameters).fetchall()
    for run_id, started_at, ended_at, stages in runs:
        statuses = [_write_task(*stage) for stage in stages if stage[0] in tasks]
        status = {
            "timestamp": count_milliseconds(started_at),
            "endTime": count_milliseconds(ended_at),
            "executionId": run_id,
            "executionStatus": _name_status(any(has_failed for _, has_failed, *_ in stages)),
            "taskStatus": statuses,
        }
        server.call("PUT", f"pipelines/{quote(pipeline.name, safe='')}/status", status)
        remember(db, key, ended_at.isoformat())


def _write_task(name: str, has_failed: bool, started_ms: int, ended_ms: int) -> Json:
    status = _name_status(has_failed)
    return {"name": name, "executionStatus": status, "startTime": started_ms, "endTime": ended_ms}


def _name_status(has_failed: bool) -> str:
    return "Failed" if has_failed else "Successful"
