"""One PostgreSQL with its usual settings, lakes on it, and a stopwatch for processes."""

import itertools
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import psycopg

from mapslake.db.binaries import cache_folder
from mapslake.db.embedded import ADMIN, EmbeddedServer
from mapslake.lake import open_lake
from mapslake.settings import Settings

Row = tuple[str, str, str]
"""The work, what was measured, and the target."""
PEERS = Path(__file__).parent / "peers"
_numbers = itertools.count()


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_mb: float


def time_process(command: list[object], environment: dict[str, str] | None = None) -> Timing:
    with tempfile.TemporaryFile() as log:
        began = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), env=environment, stdout=subprocess.DEVNULL, stderr=log
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        log.seek(0)
        assert status == 0, log.read().decode()
    return Timing(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


def build_environment(settings: Settings) -> dict[str, str]:
    others = {k: v for k, v in os.environ.items() if not k.startswith(("MAPSLAKE", "OPENLINEAGE"))}
    own = {
        "MAPSLAKE_DATA": settings.data,
        "MAPSLAKE_DATABASE_URL": settings.database_url,
        "MAPSLAKE_MIRROR": settings.mirror,
        "MAPSLAKE_REGISTRY": settings.registry,
    }
    return others | {name: str(value) for name, value in own.items() if value}


def time_command(settings: Settings, *arguments: object) -> Timing:
    return time_process([sys.executable, "-m", "mapslake", *arguments], build_environment(settings))


def time_call(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


class Bench:
    def __init__(self, server: EmbeddedServer, folder: Path, mirror: Path, repeats: int) -> None:
        self.server, self.folder, self.repeats = server, folder, repeats
        self.empty = Settings(folder, server.url(), mirror, registry=folder / "registry")

    def median(self, measure: Callable[[], float]) -> float:
        return statistics.median(measure() for _ in range(self.repeats))

    def copy(self, original: Settings) -> Settings:
        """Return a copy of a lake that nobody is connected to."""
        name = f"bench_{next(_numbers)}"
        template = str(original.database_url).rsplit("/", 1)[1]
        with psycopg.connect(self.server.url(ADMIN), autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name} TEMPLATE {template} OWNER mapslake")
            admin.execute("CHECKPOINT")  # So that no run pays for the copy's writes.
        if (original.data / "bronze").exists():
            shutil.copytree(original.data / "bronze", self.folder / name / "bronze")
        return replace(
            original, data=self.folder / name, database_url=self.server.url(database=name)
        )

    @cached_property
    def territories(self) -> Settings:
        """A lake with the real territories only."""
        settings = self.copy(self.empty)
        self.foundation_s = time_command(settings, "run", "foundation").seconds
        return settings

    @cached_property
    def full(self) -> Settings:
        """A lake with every real file."""
        settings = replace(self.copy(self.territories), registry=None)
        self.all_s = time_command(settings, "run", "--all").seconds
        return settings

    @cached_property
    def peer_python(self) -> Path:
        """The alternatives live in an environment of their own."""
        folder = cache_folder() / "benchmark-peers"
        if not folder.exists():
            subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        install = ["-m", "pip", "install", "--quiet", "--requirement", PEERS / "requirements.txt"]
        subprocess.run([folder / "bin/python", *install], check=True, stdout=sys.stderr)
        return folder / "bin/python"


@contextmanager
def open_bench(mirror: Path, repeats: int) -> Iterator[Bench]:
    with tempfile.TemporaryDirectory(prefix="mapslake-bench-") as name:
        server = EmbeddedServer(Settings(Path(name) / "server"))
        try:
            with open_lake(server.settings):
                pass
            yield Bench(server, Path(name), mirror, repeats)
        finally:
            server.stop()
