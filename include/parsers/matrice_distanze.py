"""A matrix of driving times, streamed and cut down to one row for each origin."""

import zipfile
from collections.abc import Iterator
from typing import IO

import pandas as pd

from mapslake.parse.readers.source import Source
from mapslake.parse.readers.table import Table

KEPT_MINUTES, KEPT_NEAREST = 60, 100
ROWS_AT_ONCE = 500_000
# Free-flow minutes where the file has them, otherwise those with traffic.
HEADERS = {
    "origin": ["OR_PROCOM"],
    "destination": ["DEST_PROCOM"],
    "minutes": ["TTP_TOT", "TEP_TOT"],
}


def read(source: Source) -> Table:
    kept = None
    try:
        for stream in open_texts(source):
            for times in read_chunks(source, stream):
                times = pd.concat([kept, times]).sort_values(["origin", "minutes", "destination"])
                is_nearest = times.groupby("origin").cumcount() < KEPT_NEAREST
                kept = times[is_nearest | (times["minutes"] <= KEPT_MINUTES)]
    except (pd.errors.ParserError, pd.errors.EmptyDataError, zipfile.BadZipFile) as error:
        raise source.error(f"{error}. Get a whole copy of the file.") from None
    if kept is None or kept.empty:
        raise source.error("it has no times. Give a CSV file, or a zip of them.")
    pairs = kept["destination"].astype(str).str.zfill(6) + ":" + kept["minutes"].astype(str)
    rows = pairs.groupby(kept["origin"].to_numpy()).agg(" ".join)
    return Table.from_rows(["OR_PROCOM", "tempi"], [[f"{o:06}", row] for o, row in rows.items()])


def open_texts(source: Source) -> Iterator[IO[bytes]]:
    with source.open() as stream:
        if source.read_bytes(2) != b"PK":
            yield stream
            return
        archive = zipfile.ZipFile(stream)
        for name in archive.namelist():
            if name.lower().endswith((".csv", ".txt")) and not name.startswith("__MACOSX"):
                yield archive.open(name)


def read_chunks(source: Source, stream: IO[bytes]) -> Iterator[pd.DataFrame]:
    header = stream.readline(10_000).decode("utf-8-sig", "replace").upper()
    separator = max(";,\t|", key=header.count)
    names = [name.strip('" \r\n') for name in header.split(separator)]
    positions = {}
    for role, choices in HEADERS.items():
        if not (found := [names.index(choice) for choice in choices if choice in names]):
            raise source.error(f"its first line has no {' or '.join(choices)}. Rename that column.")
        positions[found[0]] = role
    for cells in pd.read_csv(
        stream,
        sep=separator,
        header=None,
        names=range(len(names)),
        usecols=list(positions),
        dtype=str,
        encoding="latin-1",
        skip_blank_lines=False,
        chunksize=ROWS_AT_ONCE,
    ):
        cells = cells.rename(columns=positions).dropna(subset="minutes")  # No time, no road.
        yield pd.DataFrame({role: read_numbers(source, cells[role], role) for role in HEADERS})


def read_numbers(source: Source, cells: pd.Series, role: str) -> pd.Series:
    is_code = role != "minutes"
    texts = cells.fillna("").str.strip().str.replace(",", ".")
    wrong = cells[~texts.str.fullmatch(r"\d{4,6}" if is_code else r"\d{1,5}(\.\d+)?")].fillna("")
    if len(wrong):
        expected = "an ISTAT code" if is_code else "a number of minutes"
        raise source.error(
            f"row {wrong.index[0] + 2}: {wrong.iloc[0]!r} is not {expected}. Correct it."
        )
    return texts.astype("int32[pyarrow]" if is_code else "float64[pyarrow]").astype(
        int if is_code else float
    )
