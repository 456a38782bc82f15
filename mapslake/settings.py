"""Settings, read from MAPSLAKE_* environment variables."""

import ipaddress
import json
import os
import re
import secrets
import socket
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from mapslake.errors import MapslakeError
from mapslake.resources import BUNDLED

PROJECT_MARKER = "mapslake.toml"
DEMO_MARKER = "demo_origin"
_VARIABLES = {
    "openlineage_url": "OPENLINEAGE_URL",
    "openlineage_token": "OPENLINEAGE_API_KEY",
    "openlineage_endpoint": "OPENLINEAGE_ENDPOINT",
    "openlineage_namespace": "OPENLINEAGE_NAMESPACE",
    "has_pools": "MAPSLAKE_POOLS",
}
"""Any other setting is in MAPSLAKE_ and its name."""
_SECONDS = (r"(?=.*[1-9])\d{1,5}(\.\d+)?", "a number of seconds, such as 120")
_FORMS = {
    "timeout_s": _SECONDS,
    "deadline_s": _SECONDS,
    "backups_kept": (r"\d{1,5}", "a number, such as 14"),
    "dag_prefix": (r"[\w-]{1,50}", "a word, such as lake_"),
    "has_pools": ("true|false", "true or false"),
}
_READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(
        ("data", "mirror", "registry", "backups"), lambda text: Path(text).expanduser().resolve()
    ),
    "timeout_s": float,
    "deadline_s": float,
    "backups_kept": int,
    "has_pools": lambda text: text.lower() == "true",
    "datasets": lambda text: tuple(text.replace(",", " ").split()),
    "ckan_url": lambda text: text.rstrip("/"),
}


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
    deadline_s: float = 7200.0
    storage: str | None = None
    backups: Path | None = None
    backups_kept: int = 7
    dag_prefix: str = ""
    datasets: tuple[str, ...] = ()
    has_pools: bool = False

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        project = find_project()
        values: dict[str, Any] = (
            {"data": (project / "lake").resolve(), "registry": project / "registry"}
            if project
            else {"data": (Path.home() / ".local/share/mapslake").resolve()}
        )
        for name in (setting.name for setting in fields(cls)):
            variable = _VARIABLES.get(name, f"MAPSLAKE_{name.upper()}")
            if text := environment.get(variable, "").strip():
                if name in _FORMS and not re.fullmatch(_FORMS[name][0], text, re.I | re.ASCII):
                    raise MapslakeError(f"{variable} is {text!r}. Set it to {_FORMS[name][1]}.")
                values[name] = _READERS.get(name, str)(text)
        if demo_mirror := _find_demo_mirror(values["data"]):
            values["mirror"] = demo_mirror
        elif (mirror := values.get("mirror")) and not mirror.is_dir():
            raise MapslakeError(
                f"MAPSLAKE_MIRROR is {mirror}, which is not a folder. Correct or unset it."
            )
        return cls(**values)

    @property
    def registries(self) -> list[Path]:
        """Folders of specs. A dataset in a later one replaces its namesake in an earlier one."""
        return [BUNDLED / "registry", *([self.registry] if self.registry else [])]

    @property
    def is_sample(self) -> bool:
        """Whether this is the demo's lake of fictional files."""
        return _find_demo_mirror(self.data) == self.data / "sample"

    @property
    def has_alerts(self) -> bool:
        return bool(self.alert_email or self.slack_webhook_url)

    @property
    def has_catalogues(self) -> bool:
        return bool(self.openlineage_url or self.openmetadata_url or self.ckan_url)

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
