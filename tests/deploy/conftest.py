"""Real Redis, SeaweedFS and Docker Compose, installed once beside PostgreSQL."""

import secrets
import subprocess
import sys
import zlib

import pytest
import requests
from filelock import FileLock

from mapslake.db.binaries import cache_folder
from tests.deploy.support import find_free_ports, run_server, wait_until

PROGRAMS = ("redis-server", "seaweedfs 4.*", "docker-compose")


@pytest.fixture(scope="session")
def programs():
    prefix = cache_folder() / f"deployment-{zlib.crc32(repr(PROGRAMS).encode()):08x}"
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(prefix.with_suffix(".lock")):
        if not (prefix / ".installed").exists():
            command = [sys.executable, "-m", "mapslake.db.binaries", prefix, *PROGRAMS]
            subprocess.run(command, check=True)
    return prefix / "bin"


@pytest.fixture(scope="session")
def s3(programs, tmp_path_factory):
    """The environment variables that reach a running SeaweedFS."""
    folder = tmp_path_factory.mktemp("seaweedfs")
    parts = ("master", "volume", "filer", "s3")
    names = [f"{part}.port{suffix}" for part in parts for suffix in ("", ".grpc")]
    ports = dict(zip(names, find_free_ports(len(names)), strict=True))
    variables = {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{ports['s3.port']}",
        "AWS_ACCESS_KEY_ID": secrets.token_hex(8),
        "AWS_SECRET_ACCESS_KEY": secrets.token_hex(16),
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    command = [
        *(programs / "weed", "server", "-s3", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"),
        *("-master.telemetry=false", "-master.peers=none", "-master.volumeSizeLimitMB=64"),
        *("-volume.max=100", "-volume.minFreeSpace=100MiB", "-s3.port.iceberg=0"),
        *("-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock"),
        *(f"-{name}={port}" for name, port in ports.items()),
    ]
    with run_server(command, folder, variables):
        # A visitor without keys is refused.
        wait_until(lambda: requests.get(variables["AWS_ENDPOINT_URL"]).status_code == 403)
        yield variables
