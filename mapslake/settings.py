"""Settings, read from MAPSLAKE_* environment variables."""

import ipaddress
import json
import os
import re
import secrets
import socket
from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from mapslake.errors import MapslakeError
from mapslake.resources import BUNDLED

PROJECT_MARKER = "mapslake.toml"
DEMO_MARKER = "demo_origin"
BACKUPS_KEPT = 7
DEADLINE_S = 7200.0


@dataclass(frozen=True)
class Settings:
    data: Path
    database_url: str | None = field(default=None, repr=False)
    mirror: Path | None = None
    registry: Path | None = None
    timeout_s: float | None = None
    ckan_url: str | None = None
    ckan_token: str | None = field(default=None, repr=False)
    ckan_organization: str | None = None
    openmetadata_url: str | None = field(default=None, repr=False)
    openmetadata_token: str | None = field(default=None, repr=False)
    openmetadata_owner: str = "admin"
    openlineage_url: str | None = field(default=None, repr=False)
    openlineage_token: str | None = field(default=None, repr=False)
    openlineage_endpoint: str = "api/v1/lineage"
    openlineage_namespace: str = "mapslake"
    alert_email: str | None = None
    alert_from: str | None = None
    smtp_url: str | None = field(default=None, repr=False)
    slack_webhook_url: str | None = field(default=None, repr=False)
    deadline_s: float = DEADLINE_S
    storage: str | None = None
    backups: Path | None = None
    backups_kept: int = BACKUPS_KEPT
    dag_prefix: str = ""
    datasets: tuple[str, ...] = ()
    has_pools: bool = False

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        project = find_project()
        default_data = project / "lake" if project else Path.home() / ".local/share/mapslake"
        data = Path(environment.get("MAPSLAKE_DATA") or default_data).expanduser().resolve()
        return cls(
            data=data,
            database_url=environment.get("MAPSLAKE_DATABASE_URL") or None,
            mirror=_find_demo_mirror(data) or _existing_folder(environment, "MAPSLAKE_MIRROR"),
            storage=environment.get("MAPSLAKE_STORAGE", "").strip() or None,
            backups=_folder(environment, "MAPSLAKE_BACKUPS"),
            backups_kept=int(
                _match(environment, "MAPSLAKE_BACKUPS_KEPT", r"\d{1,5}", "a number, such as 14")
                or BACKUPS_KEPT
            ),
            dag_prefix=_match(
                environment, "MAPSLAKE_DAG_PREFIX", r"[\w-]{1,50}", "a word, such as lake_"
            ),
            datasets=tuple(environment.get("MAPSLAKE_DATASETS", "").replace(",", " ").split()),
            has_pools=_match(environment, "MAPSLAKE_POOLS", "true|false", "true or false").lower()
            == "true",
            timeout_s=_seconds(environment, "MAPSLAKE_TIMEOUT_S"),
            openmetadata_url=environment.get("MAPSLAKE_OPENMETADATA_URL", "").strip() or None,
            openmetadata_token=environment.get("MAPSLAKE_OPENMETADATA_TOKEN", "").strip() or None,
            openmetadata_owner=environment.get("MAPSLAKE_OPENMETADATA_OWNER") or "admin",
            openlineage_url=environment.get("OPENLINEAGE_URL", "").strip() or None,
            openlineage_token=environment.get("OPENLINEAGE_API_KEY", "").strip() or None,
            openlineage_endpoint=environment.get("OPENLINEAGE_ENDPOINT") or "api/v1/lineage",
            openlineage_namespace=environment.get("OPENLINEAGE_NAMESPACE") or "mapslake",
            ckan_url=environment.get("MAPSLAKE_CKAN_URL", "").strip().rstrip("/") or None,
            ckan_token=environment.get("MAPSLAKE_CKAN_TOKEN", "").strip() or None,
            ckan_organization=environment.get("MAPSLAKE_CKAN_ORGANIZATION", "").strip() or None,
            alert_email=environment.get("MAPSLAKE_ALERT_EMAIL", "").strip() or None,
            alert_from=environment.get("MAPSLAKE_ALERT_FROM", "").strip() or None,
            smtp_url=environment.get("MAPSLAKE_SMTP_URL", "").strip() or None,
            slack_webhook_url=environment.get("MAPSLAKE_SLACK_WEBHOOK_URL", "").strip() or None,
            deadline_s=_seconds(environment, "MAPSLAKE_DEADLINE_S") or DEADLINE_S,
            registry=_folder(environment, "MAPSLAKE_REGISTRY")
            or (project / "registry" if project else None),
        )

    @property
    def registries(self) -> list[Path]:
        """Folders of specs. A dataset in a later one replaces its namesake in an earlier one."""
        return [BUNDLED / "registry", *([self.registry] if self.registry else [])]

    @property
    def has_alerts(self) -> bool:
        return bool(self.alert_email or self.slack_webhook_url)

    def is_selected(self, dataset: str) -> bool:
        """Whether Airflow has a DAG for the dataset."""
        return any(fnmatchcase(dataset, pattern) for pattern in self.datasets or ["*"])

    def secret(self, name: str) -> str:
        """Return this lake's generated secret of that name, making it on first use."""
        path = self.data / "secrets" / name
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft = path.with_name(f".{name}.{os.getpid()}")
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_hex(24))
            try:
                path.hardlink_to(draft)  # Unlike a rename, this lets the first writer win.
            except FileExistsError:
                pass
            finally:
                draft.unlink()
        return path.read_text()

    def claim_port(self, service: str, preferred: int = 0) -> int:
        """Return a free loopback port for a service about to start: its last one if possible."""
        path = self.data / "ports.json"
        ports = json.loads(path.read_text()) if path.exists() else {}
        for candidate in (ports.get(service, preferred), 0):
            with socket.socket() as probe:
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                try:
                    probe.bind(("127.0.0.1", candidate))
                except OSError:
                    continue
                ports[service] = probe.getsockname()[1]
                break
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_text(json.dumps(ports))
        draft.replace(path)
        return int(ports[service])


def find_project() -> Path | None:
    """Return the nearest folder, from the current one upwards, made by `mapslake init`."""
    here = Path.cwd()
    return next((f for f in (here, *here.parents) if (f / PROJECT_MARKER).is_file()), None)


def is_loopback(host: str) -> bool:
    """Whether a name or address surely means this machine. It never asks the DNS."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _find_demo_mirror(data: Path) -> Path | None:
    """A demo's lake reads only the files it was made from, so sample and real ones never mix."""
    if not (data / DEMO_MARKER).exists():
        return None
    origin = Path((data / DEMO_MARKER).read_text())
    return origin if origin.is_absolute() else data / "sample"


def _folder(environment: Mapping[str, str], name: str) -> Path | None:
    return Path(environment[name]).expanduser().resolve() if environment.get(name) else None


def _existing_folder(environment: Mapping[str, str], name: str) -> Path | None:
    folder = _folder(environment, name)
    if folder and not folder.is_dir():
        raise MapslakeError(f"{name} is {folder}, which is not a folder. Correct or unset it.")
    return folder


def _match(environment: Mapping[str, str], name: str, pattern: str, expected: str) -> str:
    text = environment.get(name, "").strip()
    if text and not re.fullmatch(pattern, text, re.IGNORECASE | re.ASCII):
        raise MapslakeError(f"{name} is {text!r}. Set it to {expected}.")
    return text


def _seconds(environment: Mapping[str, str], name: str) -> float | None:
    text = environment.get(name, "").strip()
    if text and not (re.fullmatch(r"\d{1,5}(\.\d+)?", text) and float(text) > 0):
        raise MapslakeError(f"{name} is {text!r}. Set it to a number of seconds, such as 120.")
    return float(text) if text else None
