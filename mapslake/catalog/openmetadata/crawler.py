"""Runs the makers' crawler and profiler, which have their own licence and their own environment."""

import json
import logging
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from filelock import FileLock
from psycopg.conninfo import conninfo_to_dict

from mapslake.catalog.lineage.graph import Graph
from mapslake.catalog.openmetadata.server import Json, Server, find_api, name_service
from mapslake.db.binaries import cache_folder
from mapslake.db.roles import find_reader_url
from mapslake.errors import MapslakeError, TransientError
from mapslake.lake import Lake
from mapslake.registry.addresses import redact

log = logging.getLogger("mapslake")

# It gets none of the lake's or Airflow's own secrets.
_INHERITED = re.compile(r"(?i)PATH|HOME|TMPDIR|LANG|LC_\w+|\w+_PROXY|SSL_CERT_\w+|\w+_CA_BUNDLE")


def run_crawler(lake: Lake, command: str) -> None:
    """`command` is `ingest`, which reads the tables' structure, or `profile`."""
    settings = lake.settings
    if not settings.openmetadata_url:
        raise MapslakeError("Set MAPSLAKE_OPENMETADATA_URL and _TOKEN, or pause this DAG.")
    reader_url = find_reader_url(lake.db)
    if reader_url is None:
        raise MapslakeError("The crawler logs in as the lake's reader, and this lake has none.")
    reader = conninfo_to_dict(reader_url)
    answer = Server(lake, is_thorough=False).call("GET", "system/version") or {}
    program = install_crawler(str(answer.get("version")))
    secrets = {"LAKE_PASSWORD": str(reader["password"]), "TOKEN": settings.openmetadata_token or ""}
    inherited = {name: value for name, value in os.environ.items() if _INHERITED.fullmatch(name)}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "workflow.json"
        path.write_text(json.dumps(_write_workflow(lake, command, str(reader["user"]))))
        result = _run([program, command, "-c", path], env=inherited | secrets, cwd=folder)
    output = redact(result.stdout)
    for secret in filter(None, secrets.values()):
        output = output.replace(secret, "***")
    log.info("%s", output)
    if result.returncode:
        raise MapslakeError(f"`metadata {command}` failed. Its output is above.")


def install_crawler(server_version: str) -> Path:
    """Return the program of the server's own release, installing it first if it is missing."""
    release = re.match(r"\d+\.\d+\.\d+", server_version)
    if release is None:
        raise MapslakeError("MAPSLAKE_OPENMETADATA_URL does not answer as OpenMetadata does.")
    home = cache_folder() / f"openmetadata-ingestion-{release[0]}"
    home.parent.mkdir(parents=True, exist_ok=True)
    # Without the cap, a dependency of dbt downloads from GitHub while it builds.
    packages = [f"openmetadata-ingestion[postgres,pandas]=={release[0]}.*", "dbt-core<1.12"]
    python, done = home / "bin" / "python", home / ".installed"
    steps: list[list[str | Path]] = [
        [sys.executable, "-m", "venv", "--clear", home],
        [python, "-m", "pip", "install", *packages],
    ]
    if uv := shutil.which("uv"):
        steps[0].append("--without-pip")
        steps[1] = [uv, "pip", "install", "--python", python, *packages]
    with FileLock(f"{home}.lock"):
        for step in () if done.exists() else steps:
            if (result := _run(step)).returncode:
                cause = redact(" ".join(result.stdout.splitlines()[-5:]))
                raise TransientError(f"Could not install {packages[0]} in {home}: {cause}")
        done.touch()
    return home / "bin" / "metadata"


def _write_workflow(lake: Lake, command: str, user: str) -> Json:
    """The program fills in `${...}` from its environment, so no secret is written to disk."""
    info, service = lake.db.info, name_service(lake.settings)
    connection = {
        "type": "Postgres",
        "hostPort": f"{'localhost' if info.host.startswith('/') else info.host}:{info.port}",
        "database": info.dbname,
        "username": user,
        "authType": {"password": "${LAKE_PASSWORD}"},
    }
    server = {
        "hostPort": find_api(lake.settings),
        "authProvider": "openmetadata",
        "securityConfig": {"jwtToken": "${TOKEN}"},
        "storeServiceConnection": False,  # Or it hands the password to the server.
    }
    workflow: Json = {
        "source": {
            "type": "postgres",
            "serviceName": service,
            "serviceConnection": {"config": connection},
            "sourceConfig": {"config": _choose_tables(lake, command)},
        },
        "sink": {"type": "metadata-rest", "config": {}},
        "workflowConfig": {"openMetadataServerConfig": server},
    }
    if command == "profile":
        workflow["processor"] = {"type": "orm-profiler", "config": {}}
    return workflow


def _choose_tables(lake: Lake, command: str) -> Json:
    if command == "ingest":
        return {
            "type": "DatabaseMetadata",
            "schemaFilterPattern": {"includes": ["^(bronze|silver|gold)$"]},
            "markDeletedTables": False,  # A dataset's silver node is no table that it could find.
            "includeStoredProcedures": False,
        }
    # A profile holds real values, such as a column's least and greatest.
    nodes = Graph.load(lake.settings).nodes.values()
    names = [n.short_name for n in nodes if n.layer == "gold" and not n.is_personal]
    return {
        "type": "Profiler",
        "useFqnForFiltering": True,
        "schemaFilterPattern": {"includes": [r"^.*\.gold$"]},
        # The profiler leaves `includes` to the server, but applies an opposite filter itself.
        "tableFilterPattern": {"excludes": [rf"^(?!.*\.gold\.({'|'.join(names)})$).*"]},
    }


def _run(command: list[str | Path], **options: Any) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    )
