"""What has been sent, and whether a job has anything new to send. Light to import."""

from typing import Any

from psycopg.types.json import Jsonb

from mapslake.db.connection import Connection, fetch_value
from mapslake.lake import Lake
from mapslake.registry.spec import BaseSpec
from mapslake.resources import read_sql

CATALOG = "openmetadata"


def recall(db: Connection, key: str) -> Any:
    return fetch_value(db, "SELECT content FROM private.openmetadata_sent WHERE key = %s", [key])


def remember(db: Connection, key: str, content: Any) -> None:
    db.execute(
        "INSERT INTO private.openmetadata_sent AS old VALUES (%s, %s) ON CONFLICT (key)"
        " DO UPDATE SET content = excluded.content WHERE old.content <> excluded.content",
        [key, Jsonb(content)],
    )


def fingerprint_job(lake: Lake, job: str, specs: list[BaseSpec]) -> str:
    settings = lake.settings
    server = settings.openmetadata_url, settings.openmetadata_owner, settings.openlineage_namespace
    parameters = {
        "job": job,
        "datasets": [job, *(spec.id for spec in specs)],
        "settings": repr([server, *(spec.model_dump_json() for spec in specs)]),
    }
    return str(fetch_value(lake.db, read_sql("lineage/job_fingerprint"), parameters))


def is_behind(lake: Lake, job: str, specs: list[BaseSpec]) -> bool:
    return bool(recall(lake.db, f"job/{job}") != fingerprint_job(lake, job, specs))
