"""Series to and from `silver.sample_chunks`, as PostgreSQL's binary arrays."""

import hashlib
import struct
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

import numpy as np

from mapslake.db.connection import Connection
from mapslake.resources import read_sql
from mapslake.telemetry.series import Series, find_run_starts, to_moment

SAMPLES_PER_CHUNK = 8192
_CHUNKS_PER_TRIP = 128
_POSTGRES_EPOCH_US = 946_684_800_000_000
_ARRAY_HEADER = struct.Struct(">5i")  # Dimensions, has nulls, element type, length, first index.
_ELEMENT_TYPES = {">i8": 1184, ">f8": 701, ">i2": 21}  # timestamptz, float8, smallint

Key = tuple[int, UUID]


class Part(NamedTuple):
    """A delivered chunk, and the range of time for which it counts."""

    digest: UUID
    device: str
    start: datetime | None = None
    end: datetime | None = None


Layers = list[list[Part]]
"""What each delivery says of a tag, oldest first."""


class ChunkWriter:
    """Stores the chunks that the database lacks. Call `flush` at the end."""

    def __init__(self, db: Connection) -> None:
        self.db = db
        self.waiting: dict[Key, Series] = {}

    def add(self, tag_id: int, series: Series) -> list[UUID]:
        digests = []
        for start in range(0, len(series), SAMPLES_PER_CHUNK):
            chunk = series[start : start + SAMPLES_PER_CHUNK]
            content = chunk.instants.tobytes() + chunk.numbers.tobytes() + chunk.flags.tobytes()
            digests.append(UUID(bytes=hashlib.sha256(content).digest()[:16]))
            self.waiting[tag_id, digests[-1]] = chunk
        if len(self.waiting) >= _CHUNKS_PER_TRIP:
            self.flush()
        return digests

    def flush(self) -> None:
        for key in self.db.execute(read_sql("telemetry/find_chunks"), _bind(self.waiting)):
            del self.waiting[key]
        statement = "COPY silver.sample_chunks FROM STDIN (FORMAT binary)"
        with self.db.cursor() as cursor, cursor.copy(statement) as copy:
            copy.set_types(["int4", "uuid", *["timestamptz"] * 2, *["bytea"] * 3])
            for key, chunk in self.waiting.items():
                ends = to_moment(chunk.instants[0]), to_moment(chunk.instants[-1])
                arrays = chunk.instants - _POSTGRES_EPOCH_US, chunk.numbers, chunk.flags
                copy.write_row([*key, *ends, *map(_pack, arrays, _ELEMENT_TYPES)])
        self.waiting.clear()


def unpack_series(*arrays: bytes) -> Series:
    instants, numbers, flags = map(_unpack, arrays, _ELEMENT_TYPES)
    return Series(instants + _POSTGRES_EPOCH_US, numbers.astype(float), flags.astype(np.int8))


def overlay_deliveries(
    db: Connection, tags: Mapping[int, Layers]
) -> Iterator[tuple[int, Series, np.ndarray]]:
    """Yield each tag's id, its samples, and a number for each one's device (0 if unknown).

    An instant has the samples of the last delivery that has a value for it: a blank erases nothing.
    """
    for group in _group_tags(tags):
        keys = {(tag, part.digest) for tag, parts in group.items() for part in parts}
        rows = db.execute(read_sql("telemetry/read_chunks"), _bind(keys), binary=True)
        chunks = {(tag, digest): unpack_series(*arrays) for tag, digest, *arrays in rows}
        for tag, parts in group.items():
            pieces = [chunks[tag, part.digest].between(part.start, part.end) for part in parts]
            yield tag, *_overlay(pieces, parts)


def _group_tags(tags: Mapping[int, Layers]) -> Iterable[dict[int, dict[Part, int]]]:
    """Give each part the rank of the last delivery that has it, a trip's worth at a time."""
    group, size = {}, 0
    for tag, layers in tags.items():
        group[tag] = {part: rank for rank, parts in enumerate(layers) for part in parts}
        size += len(group[tag])
        if size >= _CHUNKS_PER_TRIP:
            yield group
            group, size = {}, 0
    if group:
        yield group


def _overlay(pieces: list[Series], parts: dict[Part, int]) -> tuple[Series, np.ndarray]:
    series, sizes = Series.join(pieces), np.array(list(map(len, pieces)), int)
    # A spreadsheet drops leading zeros. Taken for two meters, one would be counted twice.
    serials = [part.device.lstrip("0").casefold() for part in parts]
    codes = {serial: n for n, serial in enumerate(sorted({"", *serials}))}
    devices = np.repeat(np.array([codes[serial] for serial in serials], np.int32), sizes)
    if (np.diff(series.instants) > 0).all():
        return series, devices
    ranks = np.repeat(np.array(list(parts.values()), np.int32), sizes)
    ranks[np.isnan(series.numbers)] -= ranks.max() + 1
    order = np.lexsort((devices, -ranks, series.instants))
    starts = find_run_starts(series.instants[order])
    latest = np.repeat(ranks[order[starts]], np.diff(starts, append=len(order)))
    order = order[ranks[order] == latest]
    return series[order], devices[order]


def _bind(keys: Collection[Key]) -> dict[str, list[int] | list[UUID]]:
    return {"tags": [tag for tag, _ in keys], "digests": [digest for _, digest in keys]}


def _pack(values: np.ndarray, kind: str) -> bytes:
    elements = np.empty(len(values), [("size", ">i4"), ("value", kind)])
    elements["size"], elements["value"] = np.dtype(kind).itemsize, values
    return _ARRAY_HEADER.pack(1, 0, _ELEMENT_TYPES[kind], len(values), 1) + elements.tobytes()


def _unpack(data: bytes, kind: str) -> np.ndarray:
    elements = np.frombuffer(data, [("size", ">i4"), ("value", kind)], offset=_ARRAY_HEADER.size)
    return elements["value"]
