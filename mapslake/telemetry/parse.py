"""The parse stage: from a delivery's archived files to series in UTC."""

import numpy as np
import pandas as pd

from mapslake.batches import Batch, BatchFile
from mapslake.errors import FileError
from mapslake.lake import Lake
from mapslake.parse.numbers import AmbiguousError
from mapslake.parse.readers.pieces import read_pieces
from mapslake.registry.telemetry import DeviceSpec, TelemetrySpec
from mapslake.telemetry.cells import CellReader, Columns
from mapslake.telemetry.ledger import Ledger
from mapslake.telemetry.parsed import ParsedDelivery
from mapslake.telemetry.series import Flag, Series, find_run_starts, to_moment
from mapslake.telemetry.times import NEVER, Calendar, convert_local, tell_hours_apart

MAX_SAMPLES = 100_000_000
_TYPES = {
    "series": "int32",
    "instant": "int64",
    "number": "float64",
    "flag": "int8",
    "row": "int32",
}


def parse_delivery(lake: Lake, spec: TelemetrySpec, batch: Batch) -> ParsedDelivery:
    """Raises `FileError` for a file that cannot be read. Bad rows are rejected with a reason."""
    reader = CellReader(spec, Ledger(may_quote=not spec.personal))
    files: list[Columns] = []
    sizes: list[int] = []
    for file in batch.files:
        files.append(_read_file(lake, reader, batch, file, MAX_SAMPLES - sum(sizes)))
        sizes.append(len(files[-1]["row"]))
    samples = _join(files)
    order = np.lexsort((samples["instant"], samples["series"])).astype(np.int32)
    for name in ("series", "instant", "number", "flag"):
        samples[name] = samples[name][order]
    rows = samples.pop("row")
    is_kept, overruled = _settle_duplicates(reader, samples)
    tags = [tag for tag, _ in reader.series]
    for position in overruled.tolist():
        file = batch.files[int(np.searchsorted(np.cumsum(sizes), order[position], "right"))]
        reason = (
            f"{tags[samples['series'][position]]} at {to_moment(samples['instant'][position])} is "
            f"{samples['number'][position]} here, but another row's value stands."
        )
        reader.ledger.note(file.name, int(rows[order[position]]), "set_aside", reason)
    del order, rows
    _keep(samples, is_kept)
    series = Series(samples["instant"], samples["number"], samples["flag"])
    series.flags[np.isnan(series.numbers)] = Flag.missing
    return ParsedDelivery(_summarise(reader, samples), *reader.ledger.close(), series)


def _read_file(lake: Lake, reader: CellReader, batch: Batch, file: BatchFile, room: int) -> Columns:
    spec, calendar, pieces = reader.spec, Calendar(), []
    read = spec.find_entry(file.entry, file.name, batch.year).read or spec.read
    with lake.storage.local_copy(file.path) as path:
        for table in read_pieces(
            path, file.name, read, spec.list_columns(), lake.settings.registries
        ):
            if piece := reader.read(table, file.name, calendar):
                pieces.append(piece)
                room -= len(piece["row"])
            if room < 0:
                raise FileError(f"a delivery may have {MAX_SAMPLES:,} samples. Send it in parts.")
    try:
        midnights = calendar.read_midnights(spec.date_format)
    except AmbiguousError as error:
        raise FileError(f"{file.name}: {error}") from None
    dates = list(calendar.codes)
    shifts = [_place_in_time(reader, file.name, piece, midnights, dates) for piece in pieces]
    samples = _join(pieces)
    if any(map(len, shifts)):
        _settle_doubled_hours(samples, np.concatenate(shifts))
    return samples


def _place_in_time(
    reader: CellReader, file_name: str, piece: Columns, midnights: np.ndarray, dates: list[str]
) -> np.ndarray:
    """Give samples their earliest instant. Return how much later each ambiguous one could be."""
    days, is_local = piece.pop("day"), ~piece.pop("is_utc")
    is_unread = midnights[days] == NEVER
    for row, day in zip(piece["row"][is_unread], days[is_unread], strict=True):
        reason = f"{reader.ledger.quote(dates[day])} is not a date, or a date with a time."
        reader.ledger.reject(file_name, [row], reason)
    instants = np.where(is_unread, NEVER, piece["instant"] + midnights[days])
    latest = instants.copy()
    instants[is_local], latest[is_local] = convert_local(instants[is_local], reader.spec.timezone)
    # An export on a fixed grid has a row for the skipped hour, and no values in it.
    is_skipped = (instants == NEVER) & ~is_unread & ~np.isnan(piece["number"])
    reason = (
        f"its time does not exist in {reader.spec.timezone}, where the clocks went forward. If the "
        "logger ignores summer time, set `timezone` to UTC or to Etc/GMT-1 (UTC+1)."
    )
    reader.ledger.reject(file_name, piece["row"][is_skipped], reason)
    is_doubled = latest != instants
    piece |= {"instant": instants, "flag": (is_doubled * Flag.ambiguous_time).astype(np.int8)}
    _keep(piece, instants != NEVER)
    return (latest - instants)[is_doubled]


def _settle_doubled_hours(samples: Columns, shifts: np.ndarray) -> None:
    """Only the order of a file's rows tells the two passes of the hour apart."""
    instants, doubled = samples["instant"], np.flatnonzero(samples["flag"])
    rises, falls = (instants[1:] > instants[:-1]).sum(), (instants[1:] < instants[:-1]).sum()
    if falls > rises:
        doubled, shifts = doubled[::-1], shifts[::-1]
    is_later, is_unsure = tell_hours_apart(samples["series"][doubled], instants[doubled])
    instants[doubled] += shifts * is_later
    is_shuffled = min(rises, falls) > max(rises, falls) * 2 / 3
    if not is_shuffled:
        samples["flag"][doubled[~is_unsure]] = Flag.ok


def _settle_duplicates(reader: CellReader, samples: Columns) -> tuple[np.ndarray, np.ndarray]:
    """Return which of the sorted samples stay, and the positions of values that lose to another."""
    series, instants, numbers = samples["series"], samples["instant"], samples["number"]
    repeats = np.flatnonzero((series[1:] == series[:-1]) & (instants[1:] == instants[:-1]))
    involved = np.union1d(repeats, repeats + 1)
    is_kept = np.ones(len(series), bool)
    is_kept[involved] = False
    starts = find_run_starts(series[involved], instants[involved])
    groups = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(involved)))
    tags = [reader.find_tag(tag) for tag, _ in reader.series]
    direction = np.array([-1 if tag and tag.duplicates == "last" else 1 for tag in tags], int)
    is_blank = np.isnan(numbers[involved])
    preferred = np.lexsort((involved * direction[series[involved]], is_blank, groups))
    winners = involved[preferred[starts]]
    is_overruled = ~is_blank & (numbers[involved] != numbers[winners[groups]])
    is_kept[winners] = True
    samples["flag"][winners[groups[is_overruled]]] = Flag.duplicate
    return is_kept, involved[is_overruled]


def _summarise(reader: CellReader, samples: Columns) -> pd.DataFrame:
    starts, numbers = find_run_starts(samples["series"]), samples["number"]
    sizes = np.diff(starts, append=len(numbers))
    series = pd.DataFrame(list(reader.series), columns=["tag", "device"], dtype="str")
    series = series.iloc[samples["series"][starts]]
    unknown = DeviceSpec()
    devices = [reader.spec.devices.get(name, unknown) for name in series["device"]]
    for role, facts in reader.facts.items():
        values = [
            facts.get(n, getattr(d, role)) for n, d in zip(series.index, devices, strict=True)
        ]
        series[role] = pd.array(values, dtype="str" if role == "asset" else float)
    return series.reset_index(drop=True).assign(
        sample_count=sizes,
        value_count=np.add.reduceat(~np.isnan(numbers), starts, dtype=np.int32),
        lowest=np.fmin.reduceat(numbers, starts),
        highest=np.fmax.reduceat(numbers, starts),
        first_at=pd.to_datetime(samples["instant"][starts], unit="us", utc=True),
        last_at=pd.to_datetime(samples["instant"][starts + sizes - 1], unit="us", utc=True),
    )


def _join(parts: list[Columns]) -> Columns:
    """The parts are emptied a column at a time, so that memory holds only one column twice."""
    if len(parts) == 1:
        return parts[0]
    return {
        name: np.concatenate([np.empty(0, kind), *(part.pop(name) for part in parts)])
        for name, kind in _TYPES.items()
    }


def _keep(samples: Columns, is_kept: np.ndarray) -> None:
    if not is_kept.all():
        for name in samples:
            samples[name] = samples[name][is_kept]
