"""Reads the foundation's editions, builds from those that can be used, and records the outcome."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

import pandas as pd

from mapslake.batches import Batch
from mapslake.errors import FileError, MapslakeError
from mapslake.lake import Lake
from mapslake.outages import find_outage
from mapslake.parse.readers import Table, read_table
from mapslake.pipeline.report import log
from mapslake.registry.foundation import ESSENTIAL_ROLES, FIELDS, FoundationSpec, Role
from mapslake.territories.build.assemble import assemble_territories
from mapslake.territories.build.sources import (
    ITALY,
    DisagreementError,
    Source,
    SourceError,
    tidy_source,
)
from mapslake.territories.build.store import store_foundation

if TYPE_CHECKING:
    from mapslake.pipeline.foundation import Edition

_DATE_FORMS = (
    r"(?<!\d)(?P<year>\d{4})[-_](?P<month>\d\d)[-_](?P<day>\d\d)(?!\d)",
    r"(?<!\d)(?P<day>\d\d)[-_]?(?P<month>\d\d)[-_]?(?P<year>(19|20)\d\d)(?!\d)",
    r"(?<!\d)(?P<year>(19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?!\d)",
)


def build_from_editions(lake: Lake, editions: "list[Edition]", fingerprint: str) -> bool:
    """Say whether the territories changed.

    A live edition that cannot be used gives way to the last good one, and the build starts again.
    """
    chosen: dict[Edition, Batch] = {edition: edition.batch for edition in editions}
    read: dict[Batch, list[Source]] = {}
    while True:
        suspects = list(chosen)
        try:
            for edition, batch in chosen.items():
                suspects = [edition]
                if batch not in read:
                    read[batch] = list(_read_batch(lake, edition.spec, batch))
            suspects = list(chosen)
            sources = [source for batch in chosen.values() for source in read[batch]]
            foundation = assemble_territories(sources)
            with lake.db.transaction():
                has_changed = store_foundation(lake.db, foundation, fingerprint)
                for batch in chosen.values():
                    _mark_loaded(lake, batch, read[batch], fingerprint)
            break
        except MapslakeError as error:
            if outage := find_outage(error):
                raise outage from None  # No edition gives way for a full disk.
            if isinstance(error, SourceError):
                suspects = _find_suspects(error, chosen)
            dropped = _choose_dropped(suspects, chosen)
            new = [chosen[e] for e in suspects if chosen[e].status != "loaded"]
            _mark_failed(lake, [chosen[dropped]] if dropped else new, error)
            if dropped is None:
                raise
            log.warning("%s\nThe territories do without this edition of %s.", error, dropped.batch)
            if chosen.pop(dropped) is dropped.batch and dropped.fallback:
                chosen[dropped] = dropped.fallback
    count = sum(territory.type_code == "comune" for territory in foundation.territories)
    outcome = "loaded" if has_changed else "unchanged"
    log.info("foundation: %s, with %s comuni since 1991.", outcome, f"{count:,}")
    return has_changed


def _find_suspects(error: SourceError, chosen: "dict[Edition, Batch]") -> "list[Edition]":
    """A table that disagrees with the events may be wrong, or the events may be.

    New events give way to a list first, so that they never go in against it.
    """
    source = error.source
    own = [edition for edition in chosen if edition.spec is source.spec]
    events = [e for e in chosen if "events" in e.spec.tables and e not in own]
    if not isinstance(error, DisagreementError):
        return own
    return events + own if source.role == "list" else own + events


def _choose_dropped(suspects: "list[Edition]", chosen: "dict[Edition, Batch]") -> "Edition | None":
    """Return the first new, live edition that the build can do without."""
    for edition in suspects:
        others = {role for other in chosen if other is not edition for role in other.spec.tables}
        is_needed = not others >= set(ESSENTIAL_ROLES) and not edition.fallback
        if edition.spec.live and chosen[edition].status != "loaded" and not is_needed:
            return edition
    return None


def _read_batch(lake: Lake, spec: FoundationSpec, batch: Batch) -> Iterator[Source]:
    for file in batch.files:
        how = spec.find_entry(file.entry, file.name, batch.year).read or spec.read
        for role, layout in spec.tables.items():
            wanted = list(layout.columns.values())
            try:
                with lake.storage.local_copy(file.path) as path:
                    table = read_table(path, file.name, how, wanted)
                fields = _select_fields(spec, role, table)
            except FileError as error:
                raise FileError(f"{spec.id}: {error}") from None
            on_date = spec.date or _find_date(batch, table.name.replace(file.name, ""), file.name)
            yield tidy_source(Source(spec, role, table.name, on_date, fields))


def _select_fields(spec: FoundationSpec, role: Role, table: Table) -> pd.DataFrame:
    headers = spec.tables[role].headers
    columns = {field: table.find_column(choices) for field, choices in headers.items()}
    for field in FIELDS[role][0]:
        if columns[field] is None:
            raise FileError(
                f"{table.name} has no column {' or '.join(map(repr, headers[field]))}. "
                f"If it was renamed, add its new header to {spec.path}."
            )
    for row in table.left_out:
        if row.outcome == "rejected":
            raise FileError(f"{table.name}, row {row.row_number}: {row.reason}")
    fields = pd.DataFrame({f: table.cells[column] for f, column in columns.items() if column})
    if role.endswith("boundaries"):
        if table.geometry is None:
            raise FileError(f"{table.name} is not a map. Get a shapefile, GeoJSON or TopoJSON.")
        fields["geometry"] = table.geometry.to_numpy()
    return fields


def _find_date(batch: Batch, *names: str) -> date:
    for name in names:
        for form in _DATE_FORMS:
            if found := re.search(form, name):
                with suppress(ValueError):
                    return date(*map(int, found.group("year", "month", "day")))
    if batch.year:
        return date(batch.year, 1, 1)
    return batch.acquired_at.astimezone(ITALY).date()


def _mark_loaded(lake: Lake, batch: Batch, sources: list[Source], fingerprint: str) -> None:
    lake.db.execute(
        "UPDATE bronze.batches SET status = 'loaded', failed_stage = NULL, error_message = NULL,"
        " fingerprint = %s, rows_loaded = %s, processed_at = now() WHERE id = %s",
        [fingerprint, sum(len(source.table) for source in sources), batch.id],
    )


def _mark_failed(lake: Lake, batches: list[Batch], error: MapslakeError) -> None:
    lake.db.execute(
        "UPDATE bronze.batches SET status = 'failed', failed_stage = 'build',"
        " error_message = %s, processed_at = now() WHERE id = ANY(%s)",
        [str(error), [batch.id for batch in batches]],
    )
