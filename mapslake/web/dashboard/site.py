"""What the dashboard keeps between requests."""

from contextlib import suppress
from threading import Lock

import psycopg

from mapslake.catalog.lineage.graph import Graph
from mapslake.db.connection import connect, find_writer_url
from mapslake.lake import Lake, open_lake
from mapslake.settings import Settings
from mapslake.web.memory import Memo, follow_registry


class Site:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.load_registry = follow_registry(settings)
        self.small, self.outlines, self._graphs = Memo(300), Memo(50), Memo(1)
        self._lake: Lake | None = None
        self._opening = Lock()

    def open(self) -> Lake:
        """All pages share a connection, since the territories stay in memory only for one."""
        with self._opening:
            if self._lake:
                with suppress(psycopg.OperationalError):
                    self._lake.db.execute("SELECT")
                    return self._lake
            with open_lake(self.settings, may_start=False) as migrated:
                db = connect(find_writer_url(self.settings, may_start=False))
                db.prepare_threshold = None  # A gold table's columns change with its spec.
                db.execute("SET default_transaction_read_only = on; SET statement_timeout = '60s'")
                self._lake = Lake(self.settings, migrated.storage, db)
            return self._lake

    def load_graph(self) -> Graph:
        return self._graphs.get(self.load_registry(), lambda: Graph.load(self.settings))
