"""Starts, finds and stops the processes of one Airflow home."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

# Children inherit it, so orphans are found, and a recycled process id is never taken for ours.
MARK = "_MAPSLAKE_AIRFLOW_HOME"
GRACE_S = 15


def spawn(home: Path, environment: dict[str, str], *arguments: str) -> subprocess.Popen[bytes]:
    """Start an `airflow` command that outlives this process, with a log named after it."""
    log = find_log(home, arguments[0])
    if log.exists():
        log.replace(log.with_suffix(".previous.log"))
    with log.open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "airflow", *arguments],
            env=environment | {MARK: str(home)},
            cwd=home,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    (home / f"{arguments[0]}.pid").write_text(str(process.pid))
    return process


def find_log(home: Path, command: str) -> Path:
    return home / f"{command}.log"


def is_running(home: Path, command: str) -> bool:
    try:
        return _is_ours(home, psutil.Process(int((home / f"{command}.pid").read_text())))
    except (OSError, ValueError, psutil.Error):
        return False


def list_processes(home: Path) -> list[psutil.Process]:
    return [process for process in psutil.process_iter() if _is_ours(home, process)]


def stop_all(home: Path) -> None:
    for process in list_processes(home):
        with suppress(psutil.NoSuchProcess):
            process.terminate()
    deadline = time.monotonic() + GRACE_S
    while survivors := list_processes(home):
        if time.monotonic() > deadline:
            for process in survivors:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        time.sleep(0.2)


def _is_ours(home: Path, process: psutil.Process) -> bool:
    try:
        return process.environ().get(MARK) == str(home)
    except (OSError, psutil.Error):
        return False
