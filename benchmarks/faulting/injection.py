"""Runs work in a forked process, and strikes at one of its steps.

A step is an exchange with PostgreSQL, or the opening, renaming or deleting of one of the lake's
files. The engine runs unchanged.
"""

import errno
import os
import resource
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path

import psutil
import psycopg

from mapslake.errors import MapslakeError

FORK = get_context("fork")


class Victim:
    """A process in which `strike` happens at step number `step`."""

    def __init__(
        self,
        work: Callable[[], object],
        folder: Path,
        strike: "Strike | None" = None,
        step: int = 0,
    ) -> None:
        self.folder, self.strike, self.step = str(folder), strike, step
        self.steps = FORK.RawValue("i", 0)
        self.is_storage_down = False
        self.backend_pid = 0
        self.process = FORK.Process(target=self._run, args=[work])
        self.process.start()

    @property
    def was_struck(self) -> bool:
        return bool(self.strike) and self.steps.value >= self.step

    def wait(self) -> list[str]:
        """Return what was wrong with the way that the process ended."""
        self.process.join(timeout=300)
        code = self.process.exitcode
        self.process.kill()
        if code == 0 or (code == -signal.SIGKILL and self.strike is kill_run):
            return []
        return ["a run hung" if code is None else f"a run crashed with the code {code}"]

    def _run(self, work: Callable[[], object]) -> None:
        exchange = psycopg.Connection.wait

        def count_exchange(db, *arguments, **options):
            with suppress(psycopg.OperationalError):
                self.backend_pid = db.pgconn.backend_pid
            self._count_step()
            return exchange(db, *arguments, **options)

        psycopg.Connection.wait = count_exchange
        sys.addaudithook(self._watch_files)
        with suppress(MapslakeError):
            work()

    def _watch_files(self, event: str, arguments: tuple) -> None:
        is_on_file = event in ("open", "os.rename", "os.remove")
        if is_on_file and self.backend_pid and str(arguments[0]).startswith(self.folder):
            self._count_step()
            if self.is_storage_down:
                raise OSError(errno.EIO, os.strerror(errno.EIO), arguments[0])

    def _count_step(self) -> None:
        self.steps.value += 1
        if self.strike and self.steps.value == self.step:
            self.strike(self)


Strike = Callable[[Victim], None]


def kill_run(victim: Victim) -> None:
    os.kill(os.getpid(), signal.SIGKILL)


def kill_postgres(victim: Victim) -> None:
    server = psutil.Process(victim.backend_pid).parent()
    assert Path(server.cwd()).parent == Path(victim.folder), "this is not the lake's own server"
    server.suspend()  # Or it would replace its children as they die.
    for process in [*server.children(), server]:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def fill_disk(victim: Victim) -> None:
    """A quota of this process's own: the kernel cuts each write short, at a few hundred bytes."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (victim.step, resource.RLIM_INFINITY))


def fill_database_disk(victim: Victim) -> None:
    """The same quota on the run's PostgreSQL process, whose next commit crashes the server."""
    backend = psutil.Process(victim.backend_pid)
    command = ["prlimit", f"--pid={backend.pid}", "--fsize=0", "--core=0"]
    subprocess.run(command, user=backend.uids().real, group=backend.gids().real, check=True)


def break_storage(victim: Victim) -> None:
    victim.is_storage_down = True
