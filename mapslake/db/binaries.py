"""Installs PostgreSQL and PostGIS from conda-forge, once for all of a user's lakes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from mapslake.errors import TransientError

PACKAGES = ("postgresql 17.*", "postgis >=3.5,<4")


def cache_folder() -> Path:
    if os.geteuid() == 0:
        return Path("/var/cache/mapslake")  # The server runs as `nobody`, who cannot enter /root.
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mapslake"


def install_postgres() -> Path:
    """Return the folder that holds `bin/postgres`, installing it first if it is missing."""
    prefix = cache_folder() / "postgresql-17"
    done = prefix / ".installed"
    if done.exists():
        return prefix
    prefix.parent.mkdir(parents=True, exist_ok=True)
    prefix.parent.chmod(0o755)
    with FileLock(prefix.with_suffix(".lock")):
        if not done.exists():
            print("Installing PostgreSQL 17 and PostGIS (once)...", file=sys.stderr)
            shutil.rmtree(prefix, ignore_errors=True)
            # A process of its own keeps the installer's threads out of one that may fork.
            command = [sys.executable, "-m", __name__, str(prefix), *PACKAGES]
            result = subprocess.run(command, capture_output=True, text=True, umask=0o022)
            if not done.exists():
                cause = (result.stderr.strip().splitlines() or ["no reason given"])[-1]
                raise TransientError(
                    f"Could not install PostgreSQL from conda-forge: {cause}. Check the network, "
                    "or set MAPSLAKE_DATABASE_URL to a PostgreSQL that has PostGIS."
                )
    return prefix


async def _install(prefix: Path, packages: list[str]) -> None:
    import rattler

    cache = prefix.parent / "packages"
    records = await rattler.solve(
        ["conda-forge"],
        packages,
        gateway=rattler.Gateway(cache_dir=cache),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache, show_progress=False)
    (prefix / ".installed").touch()


if __name__ == "__main__":
    import asyncio

    asyncio.run(_install(Path(sys.argv[1]), sys.argv[2:]))
