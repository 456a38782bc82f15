"""Data queries to an SDMX 2.1 service."""

import csv
from itertools import islice, tee
from pathlib import Path
from urllib.parse import urlencode

from mapslake.bronze.incoming import MissingFileError
from mapslake.errors import MapslakeError
from mapslake.registry.fetching import SdmxSpec


def write_query(service: str, flow: str, key: str, start: int | None, end: int | None) -> str:
    periods = urlencode({k: v for k, v in (("startPeriod", start), ("endPeriod", end)) if v})
    return f"{service.rstrip('/')}/data/{flow}/{key}?{periods}".removesuffix("?")


def write_headers(sdmx: SdmxSpec) -> dict[str, str]:
    accept = "application/vnd.sdmx.data+csv;version=1.0.0"
    if sdmx.labels:
        return {"Accept": f"{accept};labels=both", "Accept-Language": "it"}
    return {"Accept": accept}


def keep_years(path: Path, url: str, start: int | None, end: int | None) -> Path:
    """Return the reply without the years that were not asked for: ISTAT sends one too many."""
    kept_path, kept = path.with_suffix(".kept"), 0
    # Latin-1 carries any bytes through unchanged.
    with (
        path.open(encoding="latin-1", newline="") as source,
        kept_path.open("w", encoding="latin-1", newline="") as target,
    ):
        to_parse, to_copy = tee(source)
        rows = csv.reader(to_parse)
        try:
            column = [name.split(":")[0] for name in next(rows)].index("TIME_PERIOD")
            copied = rows.line_num
            target.writelines(islice(to_copy, copied))
            for row in rows:
                text, copied = "".join(islice(to_copy, rows.line_num - copied)), rows.line_num
                if row and (start or 0) <= int(row[column][:4]) <= (end or 9999):
                    target.write(text)
                    kept += 1
        except (ValueError, IndexError, csv.Error):
            raise MapslakeError(
                f"{url}, line {rows.line_num}: not SDMX-CSV with a year under TIME_PERIOD. "
                "Check the service's address."
            ) from None
    if not kept:
        raise MissingFileError(f"{url} has no figures for the years asked for.")
    return kept_path
