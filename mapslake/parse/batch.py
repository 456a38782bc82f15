"""The parse stage: from a batch's archived files to figures by territory."""

from zoneinfo import ZoneInfo

from mapslake.batches import Batch, BatchFile
from mapslake.errors import FileError
from mapslake.lake import Lake
from mapslake.parse.readers import read_table
from mapslake.parse.source import SourceTable
from mapslake.parse.tables import parse_tables
from mapslake.parsed import ParsedBatch
from mapslake.registry.shaping import PLACEHOLDER
from mapslake.registry.spec import DatasetSpec
from mapslake.territories.history import load_history


def parse_batch(lake: Lake, spec: DatasetSpec, batch: Batch) -> ParsedBatch:
    """Raises `FileError` for a file that cannot be read. Bad rows are rejected with a reason."""
    try:
        sources = [read_file(lake, spec, batch, file) for file in batch.files]
        return parse_tables(load_history(lake.db), spec, sources)
    except FileError as error:
        raise FileError(f"{batch}: {error}") from None


def list_wanted(spec: DatasetSpec) -> list[tuple[str, ...]]:
    """Return the columns that a spec names, each as its alternative headers."""
    variables = [(name, v) for name, v in spec.variables.items() if not v.is_derived]
    wanted = [
        *spec.territory.key_columns.values(),
        spec.period.column or (),
        *(d.column or (name,) for name, d in spec.dimensions.items() if d.value is None),
        *(v.column or (name,) for name, v in variables if not v.counts_rows),
        *((header,) for header in spec.where),
        *((header,) for _, variable in variables for header in variable.where),
    ]
    plain = (tuple(h for h in headers if not PLACEHOLDER.search(h)) for headers in wanted)
    return [headers for headers in dict.fromkeys(plain) if headers]


def read_file(lake: Lake, spec: DatasetSpec, batch: Batch, file: BatchFile) -> SourceTable:
    entry = spec.find_entry(file.entry, file.name, batch.year)
    own = spec.apply_entry(entry)
    year = "*" if batch.year is None else str(batch.year)
    places = own.read.model_dump(include={"member", "sheet"}, exclude_none=True)
    read = own.read.model_copy(update={k: v.replace("{year}", year) for k, v in places.items()})
    with lake.storage.local_copy(file.path) as path:
        table = read_table(path, file.name, read, list_wanted(own))
    download_date = batch.acquired_at.astimezone(ZoneInfo("Europe/Rome")).date()
    return SourceTable(table, file.name, batch.year, download_date, entry)
