"""Asks the publisher for a batch, as seldom and as lightly as its server allows."""

import hashlib
import logging
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from psycopg.types.json import Jsonb

from mapslake.batches import Batch
from mapslake.bronze.archive import Archive, verify_batch
from mapslake.bronze.client import Client, Visit
from mapslake.bronze.fetchers import Fetcher, Signals
from mapslake.bronze.incoming import Incoming, MissingFileError
from mapslake.errors import MapslakeError
from mapslake.registry.fetching import FetchSpec
from mapslake.resources import read_sql

log = logging.getLogger("mapslake")

# How long a source with no change signal is left alone, by its frequency.
REST_DAYS = {"quarterly": 7, "annual": 30, "decennial": 90, "never": 365}


@contextmanager
def open_remote(archive: Archive, is_forced: bool) -> Iterator["Remote"]:
    # Not the system's temporary folder, which may be in memory and keeps a killed run's files.
    visit = Visit(archive.lake, archive.lake.settings.data / "work/downloads" / archive.spec.id)
    with visit.session:
        yield Remote(archive, visit, is_forced)


class Remote:
    def __init__(self, archive: Archive, visit: Visit, is_forced: bool) -> None:
        self.archive, self.visit, self.is_forced = archive, visit, is_forced
        self.lake = archive.lake

    def refresh(self, entries: Sequence[FetchSpec], year: int | None, is_awaited: bool) -> None:
        """Archive the year's files if they are new. An awaited year may not be out yet."""
        described = "".join(entry.model_dump_json(exclude={"read", "years"}) for entry in entries)
        entries_hash = hashlib.sha256(described.encode()).hexdigest()
        latest = self.archive.find_latest(year, "source")
        with ExitStack() as cleanup:
            signals = self._recall(latest, entries_hash, cleanup) if latest else Signals()
            if signals is None:
                return
            self.visit.folder.mkdir(parents=True, exist_ok=True)
            cleanup.callback(shutil.rmtree, self.visit.folder, ignore_errors=True)
            files = self._fetch(entries, year, signals, latest)
            if is_awaited:
                self._refuse_other_year(files, year)
            batch = self.archive.add(files, year, "source")
            is_false_alarm = signals.was_resent and batch == latest
            has_signal = len(signals.seen) == len(files) and not is_false_alarm
            conditions = {
                key: [headers, position]
                for key, (headers, file) in signals.seen.items()
                if (position := _find_twin(batch, file)) is not None
            }
        check = [batch.id, entries_hash, has_signal, Jsonb(conditions)]
        self.lake.db.execute(read_sql("bronze/save_check"), check)

    def _recall(self, latest: Batch, entries_hash: str, cleanup: ExitStack) -> Signals | None:
        """Return how to ask whether an edition has changed, or None if it is too soon to ask."""
        check = self.lake.db.execute(
            "SELECT now() - checked_at, has_signal, conditions FROM private.source_checks"
            " WHERE batch_id = %s AND entries_hash = %s",
            [latest.id, entries_hash],
        ).fetchone()
        if check is None or verify_batch(self.lake.storage, latest):
            return Signals()
        age, has_signal, conditions = check
        days_left = REST_DAYS.get(self.archive.spec.frequency, 0) - age.days
        if days_left > 0 and not (has_signal or self.is_forced):
            log.info(
                "%s: the source gives no sign of change; asking in %d days.", latest, days_left
            )
            return None

        def find_copy(position: int) -> Path:
            return cleanup.enter_context(self.lake.storage.local_copy(latest.files[position].path))

        return Signals(
            {
                key: (headers, partial(find_copy, position), latest.files[position].name)
                for key, (headers, position) in conditions.items()
            }
        )

    def _fetch(
        self, entries: Sequence[FetchSpec], year: int | None, signals: Signals, latest: Batch | None
    ) -> list[Incoming]:
        if by_hand := next((e for e in entries if not e.address and not e.optional), None):
            raise MapslakeError(
                f"{by_hand.key} has no address, and the batch is not whole without it. "
                "Deliver all the files with --file, or mark its entry `optional: true`."
            )
        files: list[Incoming] = []
        for entry in (entry for entry in entries if entry.address):
            client, own, is_whole = Client(self.visit, entry), [], True
            for part in entry.parts or [None]:
                try:
                    own += Fetcher(client, signals, year, part).fetch()
                except MissingFileError as error:
                    if not entry.optional:
                        raise
                    missing, is_whole = error, False
            # An outage of an optional file must not take its figures out of the lake.
            if (
                latest
                and not is_whole
                and len(own) < sum(f.entry == entry.key for f in latest.files)
            ):
                raise missing
            files += own
        if not files:
            raise missing
        return files

    def _refuse_other_year(self, files: Sequence[Incoming], year: int | None) -> None:
        """Some servers answer for a year that they lack with the file of their latest."""
        hashes = {file.sha256 for file in files}
        for batch in self.archive.editions:
            if batch.origin == "source" and hashes == {file.sha256 for file in batch.files}:
                log.warning(
                    "%s: the source sent the same file for %s, which is taken as not out yet. "
                    "If it is right, run with --year %s.",
                    batch,
                    year,
                    year,
                )
                raise MissingFileError(f"{files[0].url} is the file of {batch.year}.")


def _find_twin(batch: Batch, file: Incoming) -> int | None:
    """Return the position of the archived file with the same content, be it packed otherwise."""
    same = [n for n, old in enumerate(batch.files) if old.sha256 == file.sha256]
    alike = [n for n, old in enumerate(batch.files) if old.url == file.url]
    return next((n for n in same if n in alike), next(iter(same or alike), None))
