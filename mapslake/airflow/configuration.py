"""The environment in which a lake's own Airflow runs."""

import base64
import hashlib
import json
import os
from pathlib import Path
from urllib.parse import quote, urlencode

from psycopg.conninfo import conninfo_to_dict

from mapslake.db.connection import connect
from mapslake.db.embedded import EmbeddedServer
from mapslake.resources import BUNDLED
from mapslake.settings import Settings, find_project

USERS = ("admin", "viewer")

# The user's own environment variables may change these.
DEFAULTS = {
    "AIRFLOW__CORE__PARALLELISM": str(min(max(os.cpu_count() or 2, 2), 8)),
    "AIRFLOW__CORE__DAGBAG_IMPORT_ERROR_TRACEBACKS": "False",
    "AIRFLOW__CORE__DAGBAG_IMPORT_TIMEOUT": "120",
    "AIRFLOW__DAG_PROCESSOR__DAG_FILE_PROCESSOR_TIMEOUT": "180",
    "AIRFLOW__DAG_PROCESSOR__REFRESH_INTERVAL": "30",
    "AIRFLOW__API__INSTANCE_NAME": "mapslake",
    "AIRFLOW__API__DEFAULT_WRAP": "True",  # An error's next step is at the end of its line.
    "AIRFLOW__LOGGING__COLORED_CONSOLE_LOG": "False",
    # Every request and every parse would add lines, for as long as the lake runs.
    "AIRFLOW__LOGGING__NAMESPACE_LEVELS": "http.access=WARNING airflow.dag_processing=WARNING",
    "AIRFLOW__DAG_PROCESSOR__PRINT_STATS_INTERVAL": "0",
    "AIRFLOW__WORKERS__EXECUTION_API_TIMEOUT": "30",
}


def find_home(settings: Settings) -> Path:
    return settings.data / "airflow"


def list_passwords(settings: Settings) -> dict[str, str]:
    return {user: settings.secret(f"airflow_{user}")[:20] for user in USERS}


def prepare_database(settings: Settings) -> str:
    """Make room for Airflow's own tables, and return their SQLAlchemy address."""
    if not settings.database_url:
        server = EmbeddedServer(settings)
        server.ensure_database("airflow")
        return _write_sqlalchemy_url(server.url("airflow"))
    # On somebody else's server we may have this one database and no right to create another.
    with connect(settings.database_url) as db:
        db.execute("CREATE SCHEMA IF NOT EXISTS airflow")
    return _write_sqlalchemy_url(settings.database_url, options="-csearch_path=airflow")


def build_environment(settings: Settings, database_url: str, port: int) -> dict[str, str]:
    home = find_home(settings)
    address = f"http://127.0.0.1:{port}"
    fernet_key = hashlib.sha256(settings.secret("airflow_fernet").encode()).digest()
    return {
        **DEFAULTS,
        **_configure_lineage(settings),
        **os.environ,
        "MAPSLAKE_DATA": str(settings.data),
        "MAPSLAKE_DATABASE_URL": settings.database_url or "",
        "MAPSLAKE_MIRROR": str(settings.mirror or ""),
        "MAPSLAKE_REGISTRY": str(settings.registry or ""),
        "MAPSLAKE_BACKUPS": str(settings.backups or ""),
        "MAPSLAKE_POOLS": "false",  # This Airflow has none: it runs few tasks at a time.
        "AIRFLOW_HOME": str(home),
        "AIRFLOW_CONFIG": str(home / "airflow.cfg"),
        "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN": database_url,
        "AIRFLOW__CORE__EXECUTOR": "LocalExecutor",
        "AIRFLOW__CORE__LOAD_EXAMPLES": "False",
        "AIRFLOW__CORE__PLUGINS_FOLDER": str(BUNDLED / "plugins"),
        "AIRFLOW__DAG_PROCESSOR__DAG_BUNDLE_CONFIG_LIST": json.dumps(_list_dag_bundles()),
        "AIRFLOW__CORE__HOSTNAME_CALLABLE": "socket.gethostname",  # The default asks the DNS.
        "AIRFLOW__API__HOST": "127.0.0.1",
        "AIRFLOW__API__PORT": str(port),
        "AIRFLOW__API__BASE_URL": address,
        "AIRFLOW__CORE__EXECUTION_API_SERVER_URL": f"{address}/execution/",
        "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_ALL_ADMINS": "False",
        "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS": ",".join(f"{u}:{u}" for u in USERS),
        "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": str(home / "passwords.json"),
        "AIRFLOW__CORE__FERNET_KEY": base64.urlsafe_b64encode(fernet_key).decode(),
        "AIRFLOW__API__SECRET_KEY": settings.secret("airflow_api"),
        "AIRFLOW__API_AUTH__JWT_SECRET": settings.secret("airflow_jwt") * 2,  # HS512: 64 bytes
        # Tasks report to the API server, which a company's proxy cannot reach.
        "no_proxy": f"127.0.0.1,{os.environ.get('no_proxy') or os.environ.get('NO_PROXY', '')}",
        # Airflow's process titles would overwrite the environment by which we find its processes.
        "SPT_NOENV": "1",
    }


def _configure_lineage(settings: Settings) -> dict[str, str]:
    """Without a receiver the provider stays off. The token is never in Airflow's configuration."""
    if not settings.openlineage_url:
        return {}
    transport = {"type": "mapslake.airflow.lineage.OutboxTransport"}
    return {
        "AIRFLOW__OPENLINEAGE__TRANSPORT": json.dumps(transport),
        "AIRFLOW__OPENLINEAGE__NAMESPACE": settings.openlineage_namespace,
    }


def _list_dag_bundles() -> list[dict[str, object]]:
    """The DAGs that ship with mapslake, and the project's own."""
    folders = {"mapslake": BUNDLED / "dags"}
    project = find_project()
    if project and project != BUNDLED and (project / "dags").is_dir():
        folders["project"] = project / "dags"
    kind = "airflow.dag_processing.bundles.local.LocalDagBundle"
    return [
        {"name": name, "classpath": kind, "kwargs": {"path": str(folder)}}
        for name, folder in folders.items()
    ]


def _write_sqlalchemy_url(conninfo: str, options: str = "") -> str:
    parts = {key: str(value) for key, value in conninfo_to_dict(conninfo).items()}
    if options:
        parts["options"] = f"{parts.get('options', '')} {options}".strip()
    # Airflow hides a password from its logs only when it stands in this place.
    user, password, name = (
        quote(parts.pop(k, ""), safe="") for k in ("user", "password", "dbname")
    )
    return f"postgresql+psycopg://{user}:{password}@/{name}?{urlencode(parts)}"
