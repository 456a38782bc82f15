"""Servers on loopback, for the length of a test."""

import os
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import requests


def find_free_ports(count):
    with ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [probe.getsockname()[1] for probe in probes]


@contextmanager
def run_server(command, folder, variables=None):
    environment = os.environ | (variables or {})
    with (folder / "server.log").open("wb") as log:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        yield
    finally:
        process.kill()
        process.wait()


def wait_until(find, timeout_s=400):
    deadline = time.monotonic() + timeout_s
    while time.monotonic() < deadline:
        with suppress(requests.RequestException):
            if found := find():
                return found
        time.sleep(0.5)
    raise TimeoutError(f"{find.__code__.co_filename}, line {find.__code__.co_firstlineno}")
