"""Keeps each edition's bytes, once, and tells whether they are still sound."""

import logging
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Literal

from mapslake.batches import Batch, BatchFile, find_batches
from mapslake.bronze.incoming import Incoming, digest_content
from mapslake.bronze.outcomes import record_outcomes, restore_outcomes
from mapslake.bronze.records import TIMESTAMP, Record, Sender, restore_rows, save_record
from mapslake.db.connection import fetch_value
from mapslake.errors import TransientError
from mapslake.hashes import copy_and_hash, hash_file
from mapslake.lake import Lake
from mapslake.registry.spec import BaseSpec, DatasetSpec
from mapslake.storage import Storage

log = logging.getLogger("mapslake")
Origin = Literal["source", "upload"]


def verify_batch(storage: Storage, batch: Batch) -> list[str]:
    """Return a sentence for each of a batch's files that is missing or fails its checksum."""
    return [f"{batch}: {problem}" for problem in verify_files(storage, batch.files)]


def verify_files(storage: Storage, files: Iterable[BatchFile]) -> list[str]:
    problems = []
    for file in files:
        if (found := _hash_stored(storage, file.path)) != file.sha256:
            problems.append(
                f"{file.path} {'does not match its checksum' if found else 'is missing'}."
            )
    return problems


class Archive:
    """One dataset's part of bronze, for a run that holds the dataset's lock."""

    def __init__(
        self, lake: Lake, spec: BaseSpec, run_id: str | None, sender: Sender | None = None
    ) -> None:
        self.lake, self.spec, self.run_id, self.sender = lake, spec, run_id, sender or Sender()
        restored = restore_rows(lake, spec.source, spec.id)
        restore_outcomes(lake, spec.source, spec.id)
        record_outcomes(lake, spec.id)
        self.editions = find_batches(lake, "dataset = %s", spec.id)
        restored_times = {record.acquired_at for record in restored}
        self.added = [batch for batch in self.editions if batch.acquired_at in restored_times]
        """Editions that this run put in the database, with any that a killed run left half-way."""

    def find_latest(self, year: int | None, origin: Origin) -> Batch | None:
        """Return the edition that new files must differ from.

        The source is compared with itself, so that it displaces an upload, or comes back after a
        retraction, only by changing.
        """
        for batch in reversed(self.editions):
            counts = batch.origin == "source" if origin == "source" else batch.status != "retracted"
            if counts and batch.project == self.sender.get("project"):
                if batch.year == year:
                    return batch
                if origin == "upload" and None in (batch.year, year):
                    return None  # An edition with no year may hold the periods of any.
        return None

    def add(self, files: Sequence[Incoming], year: int | None, origin: Origin) -> Batch:
        """Archive the files if they are a new edition. Return the edition that they are."""
        latest = self.find_latest(year, origin)
        if latest and self._is_same(latest, files) and not self._is_redated(latest, files, origin):
            return latest
        record = self._start_record(year, origin)
        stored = self._find_stored(record)
        kept = []
        for number, file in enumerate(files, 1):
            if path := stored.get(file.sha256):
                self._repair(path, file)
            else:
                part = f"_{number}" if len(files) > 1 else ""
                path = f"{record.folder}/{record.stem}{part}{_find_extension(file.name)}"
                self._store(path, file)
                stored[file.sha256] = path
            size = (self.lake.storage / path).stat().st_size
            kept.append(BatchFile(file.name, path, file.sha256, size, file.url, file.entry))
        next_id = "SELECT nextval(pg_get_serial_sequence('bronze.batches', 'id'))"
        content = {"batch_id": fetch_value(self.lake.db, next_id), "files": tuple(kept)}
        save_record(self.lake, record.model_copy(update=content))
        [batch] = find_batches(self.lake, "record_path = %s", record.path)
        self.editions.append(batch)
        self.added.append(batch)
        log.info("%s: archived %s", batch, kept[0].name if len(kept) == 1 else f"{len(kept)} files")
        return batch

    def log_failure(self, year: int | None, origin: Origin, url: str | None, message: str) -> None:
        failure = {"status": "failed", "url": url, "error_message": message}
        save_record(self.lake, self._start_record(year, origin).model_copy(update=failure))

    def _start_record(self, year: int | None, origin: Origin) -> Record:
        # Editions are ordered by time, so a clock that is set back must not reorder them.
        after = [batch.acquired_at + timedelta(microseconds=1) for batch in self.editions[-1:]]
        now = max([datetime.now(UTC), *after]).astimezone(UTC)
        return Record(
            source=self.spec.source,
            dataset=self.spec.id,
            year=year,
            origin=origin,
            acquired_at=now,
            run_id=self.run_id,
            **self.sender,
        )

    def _is_redated(self, batch: Batch, files: Sequence[Incoming], origin: Origin) -> bool:
        """Where the period is in a file's name, the same bytes renamed are other figures."""
        if origin != "upload" or not isinstance(self.spec, DatasetSpec):
            return False
        names = {file.name for file in files} - {file.name for file in batch.files}
        entries = (self.spec.find_entry(None, name, batch.year) for name in names)
        return any(self.spec.apply_entry(e).period.found_in == "file_name" for e in entries)

    def _is_same(self, batch: Batch, files: Sequence[Incoming]) -> bool:
        if len(files) != len(batch.files):
            return False
        by_hash = {file.sha256: file for file in files}
        if sorted(f.sha256 for f in files) == sorted(f.sha256 for f in batch.files):
            for old in batch.files:
                self._repair(old.path, by_hash[old.sha256])
            return True
        if verify_batch(self.lake.storage, batch):
            return False
        digests = []
        for old in batch.files:
            with self.lake.storage.local_copy(old.path) as path:
                digests.append(digest_content(Incoming(old.name, path)))
        return sorted(digests) == sorted(map(digest_content, files))

    def _find_stored(self, record: Record) -> dict[str, str]:
        """Map hashes to the dataset's files, with those that a killed run left without a record."""
        known = {file.path: file.sha256 for batch in self.editions for file in batch.files}
        name = re.compile(rf"\.?{record.dataset}_{TIMESTAMP}[._].*")
        for path in (self.lake.storage / record.folder).glob(f"*{record.dataset}_*"):
            relative = f"{record.folder}/{path.name}"
            if relative in known or not name.fullmatch(path.name):
                continue
            if path.name.startswith("."):
                path.unlink()  # The draft of a write that never finished.
            else:
                known[relative] = _hash_stored(self.lake.storage, relative)
        return {sha256: path for path, sha256 in known.items()}

    def _repair(self, path: str, file: Incoming) -> None:
        if _hash_stored(self.lake.storage, path) != file.sha256:
            self._store(path, file)
            log.warning("%s was missing or damaged: its original bytes are restored.", path)

    def _store(self, path: str, file: Incoming) -> None:
        with file.path.open("rb") as source, self.lake.storage.write(path) as target:
            if copy_and_hash(source, target) != file.sha256:
                raise TransientError(f"{file.path} changed while it was read. Run it again.")


def _hash_stored(storage: Storage, path: str) -> str:
    try:
        return hash_file(storage / path)
    except FileNotFoundError:
        return ""


def _find_extension(name: str) -> str:
    match = re.search(r"\.[a-z][a-z0-9]{0,7}(\.gz)?$", name.lower())
    return match[0] if match else ".dat"
