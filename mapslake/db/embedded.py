"""The PostgreSQL server that lives in a lake's folder."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
import psycopg
from filelock import FileLock
from psycopg import pq, sql

from mapslake.db.binaries import install_postgres
from mapslake.errors import MapslakeError
from mapslake.settings import Settings

ADMIN = "postgres"
CLEAN_STOP_S, RECOVERY_S = 30, 600
CONFIGURATION = """
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
max_connections = 200
shared_buffers = 256MB
work_mem = 64MB
max_wal_size = 4GB
shared_preload_libraries = 'pg_stat_statements'
client_connection_check_interval = 1s
timezone = 'UTC'
"""


class EmbeddedServer:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.folder = settings.data / "postgres"
        self.log = self.folder / "server.log"

    def url(self, role: str = "mapslake", database: str | None = None) -> str:
        """The address of a running server. Each role owns the database of the same name."""
        port = self._pid_file()[3]
        password = self.settings.secret(f"postgres_{role}")
        return f"postgresql://{role}:{password}@127.0.0.1:{port}/{database or role}"

    def is_running(self) -> bool:
        # After a reboot the recorded process id may belong to anything.
        try:
            process = psutil.Process(int(self._pid_file()[0]))
            return process.name() == "postgres" and Path(process.cwd()) == self.folder
        except (OSError, IndexError, ValueError, psutil.Error):
            return False

    def start(self) -> None:
        """Install, create and start the server, as far as each is needed."""
        self.settings.data.mkdir(parents=True, exist_ok=True)
        with FileLock(self.settings.data / "postgres.lock"):
            if not self.folder.exists():
                self._create_cluster()
            if not self.is_running():
                (self.folder / "postmaster.pid").unlink(missing_ok=True)
                port = self.settings.claim_port("postgres")
                self._run("pg_ctl", "start", f"-t{RECOVERY_S}", "-l", self.log.name, f"-o-p{port}")
            self._wait_for_recovery()
            self.ensure_database("mapslake", extensions=("postgis", "pg_stat_statements"))

    def stop(self) -> None:
        """Stop cleanly or else at once, which loses nothing: the next start replays the log."""
        if self.is_running() and self._ping() == pq.Ping.OK:
            with suppress(MapslakeError):
                self._run("pg_ctl", "stop", f"-t{CLEAN_STOP_S}", "-m", "fast")
        # Asked to stop cleanly while it recovers from a crash, PostgreSQL 17 can wait for ever.
        if self.is_running():
            self._run("pg_ctl", "stop", "-m", "immediate")

    def ensure_database(self, name: str, extensions: tuple[str, ...] = ()) -> None:
        """Create a database and the ordinary role that owns it, unless it is there."""
        owner, draft = sql.Identifier(name), sql.Identifier(f"{name}_new")
        with psycopg.connect(self.url(ADMIN), autocommit=True) as db:
            if db.execute("SELECT FROM pg_database WHERE datname = %s", [name]).rowcount:
                return
            password = self.settings.secret(f"postgres_{name}")
            if not db.execute("SELECT FROM pg_roles WHERE rolname = %s", [name]).rowcount:
                create = sql.SQL("CREATE ROLE {} LOGIN CREATEROLE PASSWORD {}")
                db.execute(create.format(owner, password))
            # It gets its name only when it is whole.
            db.execute(sql.SQL("DROP DATABASE IF EXISTS {}").format(draft))
            db.execute(sql.SQL("CREATE DATABASE {} OWNER {}").format(draft, owner))
            db.execute(sql.SQL("REVOKE CONNECT ON DATABASE {} FROM PUBLIC").format(draft))
            with psycopg.connect(self.url(ADMIN, f"{name}_new")) as inside:
                for extension in map(sql.Identifier, extensions):
                    inside.execute(sql.SQL("CREATE EXTENSION {}").format(extension))
            db.execute(sql.SQL("ALTER DATABASE {} RENAME TO {}").format(draft, owner))

    def _ping(self) -> int:
        address = f"host=127.0.0.1 port={self._pid_file()[3]} user={ADMIN} connect_timeout=5"
        return pq.PGconn.ping(address.encode())

    def _wait_for_recovery(self) -> None:
        """After one of its processes is killed, the server refuses connections for a while."""
        deadline = time.monotonic() + RECOVERY_S
        while self._ping() == pq.Ping.REJECT and time.monotonic() < deadline:
            time.sleep(0.1)

    def _pid_file(self) -> list[str]:
        return (self.folder / "postmaster.pid").read_text().splitlines()

    def _create_cluster(self) -> None:
        draft = self.folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        password_pipe, writer = os.pipe()
        os.write(writer, self.settings.secret(f"postgres_{ADMIN}").encode())
        os.close(writer)
        if account := _unprivileged_account():
            os.chown(draft, account["user"], account["group"])
            os.fchown(password_pipe, account["user"], account["group"])
        with os.fdopen(password_pipe) as password:
            self._run(
                "initdb",
                *("-U", ADMIN, "--auth=scram-sha-256", "--pwfile=/dev/stdin", "--data-checksums"),
                *("-E", "UTF8", "--locale=C", "--locale-provider=builtin"),
                "--builtin-locale=C.UTF-8",
                folder=draft,
                stdin=password,
            )
        with (draft / "postgresql.conf").open("a") as configuration:
            configuration.write(CONFIGURATION)
        draft.rename(self.folder)

    def _run(
        self,
        program: str,
        *arguments: str,
        folder: Path | None = None,
        stdin: Any = subprocess.DEVNULL,
    ) -> None:
        folder = folder or self.folder
        prefix = install_postgres()
        account = _unprivileged_account()
        # Through its working directory `nobody` reaches a lake inside a folder closed to it.
        data = "/proc/self/cwd" if account and sys.platform == "linux" else str(folder)
        result = subprocess.run(
            [prefix / "bin" / program, *arguments],
            env={"PATH": os.defpath, "PGDATA": data, "PROJ_DATA": str(prefix / "share" / "proj")},
            cwd=folder,
            stdin=stdin,
            capture_output=True,
            text=True,
            start_new_session=True,
            **account,
        )
        if result.returncode:
            raise MapslakeError(f"{program} failed: {result.stderr.strip()} See {self.log}.")


def _unprivileged_account() -> dict[str, Any]:
    """PostgreSQL refuses to run as root, so root runs it as `nobody`."""
    if os.geteuid() != 0:
        return {}
    import pwd

    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
