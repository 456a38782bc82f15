"""The download stage: from a spec to new editions in bronze."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from mapslake.batches import Batch
from mapslake.bronze.archive import Archive, Origin
from mapslake.bronze.hosts import HostDownError
from mapslake.bronze.incoming import MissingFileError
from mapslake.bronze.local import Mirror, group_uploads, take_uploads
from mapslake.bronze.records import Sender
from mapslake.errors import MapslakeError, SpecError, TransientError
from mapslake.lake import Lake
from mapslake.outages import find_outage
from mapslake.registry.addresses import fill, redact
from mapslake.registry.fetching import FetchSpec
from mapslake.registry.spec import BaseSpec

log = logging.getLogger("mapslake")
Plan = dict[int | None, list[FetchSpec]]


@dataclass
class Downloads:
    batches: list[Batch] = field(default_factory=list)
    """New editions only."""
    failures: list[MapslakeError] = field(default_factory=list)
    is_skipped: bool = False
    """The mirror has no file of the dataset, or it only takes files by hand."""


def download_batches(
    lake: Lake,
    spec: BaseSpec,
    *,
    year: int | None = None,
    files: Sequence[Path] = (),
    run_id: str | None = None,
    is_forced: bool = False,
    sender: Sender | None = None,
) -> Downloads:
    """Archive what is new, going on past a year that fails. The caller holds the dataset's lock.

    `is_forced`, like a `year`, asks a source with no change signal even if it was asked lately.
    """
    downloads = Downloads()
    try:
        archive = Archive(lake, spec, run_id, sender)
        downloads.batches = archive.added
        run = _Run(archive, downloads, is_year_required=year is not None)
        if files:
            run.take_files(files, year)
        elif lake.settings.mirror:
            run.read_mirror(Mirror(lake.settings.mirror, spec), _plan_batches(spec, year))
        else:
            plan = _plan_batches(spec, year)
            local = {y: entries for y, entries in plan.items() if all(e.path for e in entries)}
            remote = {y: entries for y, entries in plan.items() if y not in local}
            if local:
                run.read_mirror(Mirror(None, spec), local)
            if remote or not local:
                run.ask_source(remote, is_forced or year is not None)
    except MapslakeError as error:
        downloads.failures.append(type(error)(f"{spec.id}: {error}"))
    except OSError as error:
        downloads.failures.append(_choose_kind(error)(f"{spec.id}: {_explain(error)}"))
    return downloads


def _plan_batches(spec: BaseSpec, only_year: int | None) -> Plan:
    """Return the entries of each year, oldest first."""
    plan: Plan = {}
    for entry in spec.files:
        years: Sequence[int | None] = entry.list_years() if entry.years else [None]
        for year in years:
            if any(entry.key == other.key for other in plan.get(year, ())):
                raise SpecError(
                    f"two entries of {spec.path} take {entry.key!r}. Give each its own `id`."
                )
            plan.setdefault(year, []).append(entry)
    if only_year is None:
        return {year: plan[year] for year in sorted(plan, key=lambda year: year or 0)}
    if only_year not in plan:
        listed = ", ".join(dict.fromkeys(entry.years for entry in spec.files if entry.years))
        known = f"its years are {listed}" if listed else "it has no file per year"
        raise MapslakeError(
            f"there is no file for {only_year}: {known}. "
            "Leave out --year, or deliver one with --file."
        )
    return {only_year: plan[only_year]}


@dataclass
class _Run:
    archive: Archive
    downloads: Downloads
    is_year_required: bool

    def take_files(self, paths: Sequence[Path], given_year: int | None) -> None:
        groups = group_uploads(self.archive.spec, paths, given_year)
        for year in sorted(groups, key=lambda year: year or 0):
            with self._attempt(year, "upload"):
                self.archive.add(
                    take_uploads(self.archive.spec, groups[year], year), year, "upload"
                )

    def read_mirror(self, mirror: Mirror, plan: Plan) -> None:
        has_files = False
        for year, entries in plan.items():
            with self._attempt(year, "source"):
                if files := mirror.collect(entries, year):
                    has_files = True
                    self.archive.add(files, year, "source")
                elif self.is_year_required:
                    raise MapslakeError(f"{mirror.describe_absence(entries, year)} Put it there.")
        self.downloads.is_skipped = not has_files and not self.downloads.failures

    def ask_source(self, plan: Plan, is_forced: bool) -> None:
        plan = {year: entries for year, entries in plan.items() if any(e.address for e in entries)}
        if not plan:
            if self.is_year_required:
                raise MapslakeError("that year has no address. Deliver its file with --file.")
            self.downloads.is_skipped = True
            return
        from mapslake.bronze.remote import open_remote

        absent: dict[int | None, MissingFileError] = {}
        unasked = []
        with open_remote(self.archive, is_forced) as remote:
            for year, entries in plan.items():
                may_lack = any(e.may_lack(year) for e in entries) or all(
                    e.optional for e in entries
                )
                is_awaited = may_lack and not (
                    self.is_year_required or self.archive.find_latest(year, "source")
                )
                with self._attempt(year, "source", entries):
                    try:
                        remote.refresh(entries, year, is_awaited)
                    except HostDownError:
                        if not self.downloads.failures:
                            raise
                        unasked.append(str(year))
                    except MissingFileError as error:
                        if not is_awaited:
                            raise
                        absent[year] = error
        name = self.archive.spec.id
        if unasked:
            log.warning("%s: the host is down, so %s must wait.", name, ", ".join(unasked))
        if len(absent) == len(plan):
            year, missing = next(iter(absent.items()))
            with self._attempt(year, "source", plan[year]):
                raise MapslakeError(f"the source has none of the dataset's files. {missing}")
        elif years := ", ".join(str(year) for year in absent if year):
            log.info("%s: the source has no file for %s.", name, years)

    @contextmanager
    def _attempt(
        self, year: int | None, origin: Origin, entries: Sequence[FetchSpec] = ()
    ) -> Iterator[None]:
        """Record one batch's failure, so that the others can go on."""
        try:
            yield
        except (MapslakeError, OSError) as error:
            label = f"{self.archive.spec.id} {year or ''}".strip()
            message = redact(f"{label}: {_explain(error)}").encode(errors="replace").decode()
            self.downloads.failures.append(_choose_kind(error)(message))
            url = next((redact(fill(e.address, year)) for e in entries if e.address), None)
            self.archive.log_failure(year, origin, url, message)


def _choose_kind(error: Exception) -> type[MapslakeError]:
    return TransientError if find_outage(error) else MapslakeError


def _explain(error: Exception) -> str:
    if isinstance(error, OSError):
        if outage := find_outage(error):
            return str(outage)
        return (
            f"{error.filename or 'storage'}: {error.strerror or error}. Correct it and run again."
        )
    return str(error)
