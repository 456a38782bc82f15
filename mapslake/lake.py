"""An open lake: its settings, files and database."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

from mapslake.db.connection import Connection, connect, find_writer_url, hold_lock
from mapslake.db.migrate import migrate
from mapslake.db.roles import find_reader_url
from mapslake.outages import explain_outages
from mapslake.settings import Settings
from mapslake.storage import Storage, open_storage


@dataclass(frozen=True)
class Lake:
    settings: Settings
    storage: Storage
    db: Connection
    """In autocommit mode: group writes with `db.transaction()`."""

    def lock(self, name: str) -> AbstractContextManager[bool]:
        return hold_lock(self.db, name)

    def try_lock(self, name: str) -> AbstractContextManager[bool]:
        """It never waits, and yields whether it got the lock."""
        return hold_lock(self.db, name, may_wait=False)


@contextmanager
def open_lake(settings: Settings | None = None, *, may_start: bool = True) -> Iterator[Lake]:
    """Connect as the writer and bring the schema up to date.

    An Airflow task passes `may_start=False`: a server started there would die with the task.
    """
    settings = settings or Settings.from_environment()
    url = find_writer_url(settings, may_start=may_start)
    with explain_outages(), connect(url) as db:
        migrate(db, url)
        yield Lake(settings, open_storage(settings), db)


@contextmanager
def open_reader(settings: Settings | None = None) -> Iterator[Connection]:
    """Connect as the reader or, where the writer may not create roles, in read-only mode."""
    with open_lake(settings) as lake:
        url = find_reader_url(lake.db)
        if url is None:
            lake.db.execute("SET default_transaction_read_only = on")
            yield lake.db
            return
    with connect(url) as db:
        yield db
