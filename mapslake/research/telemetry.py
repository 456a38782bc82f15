"""Telemetry for `extract` and `export`."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet

from mapslake.db.connection import Connection
from mapslake.errors import MapslakeError, suggest_nearest
from mapslake.registry.telemetry import TelemetrySpec, fits_tag
from mapslake.research.writers import WRITERS, write_atomically
from mapslake.telemetry.read import list_projects, list_tags, read_moment, read_series

_ROWS_PER_GROUP = 250_000


def extract_series(
    db: Connection,
    spec: TelemetrySpec,
    names: Sequence[str],
    *,
    project: str | None = None,
    start: str | None = None,
    end: str | None = None,
    step: str | None = None,
) -> pd.DataFrame:
    """Return gold's rows for `dataset.tag` names. A tag may hold `*`, or be left out for all."""
    project = _choose_project(db, spec, project)
    known = [tag.name for tag in list_tags(db, spec.id, project)]
    tags: list[str] = []
    for wanted in (name.strip().partition(".")[2] or "*" for name in names):
        found = [wanted] if wanted in known else [tag for tag in known if fits_tag(tag, wanted)]
        if not found:
            hint = suggest_nearest(wanted, known) or f" It has {', '.join(known[:10])}."
            raise MapslakeError(f"{spec.id} has no tag {wanted!r} in {project}.{hint}")
        tags += found
    first, last = read_moment(start, spec), read_moment(end, spec)
    parts = {
        tag: read_series(db, spec, project, tag, start=first, end=last, step=step)
        for tag in dict.fromkeys(tags)
    }
    table = pd.concat(parts, names=["tag", None]).reset_index(level="tag").reset_index(drop=True)
    table.insert(0, "project", project)
    return table.astype({"flag": "str"})


def write_series(table: pd.DataFrame, path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".xlsx", ".parquet"):
        raise MapslakeError(f"{path}: this is telemetry. Write .csv, .xlsx or .parquet.")
    with write_atomically(path) as draft:
        WRITERS[suffix](table if suffix == ".parquet" else spell_instants(table), draft, {})


def spell_instants(table: pd.DataFrame) -> pd.DataFrame:
    """Write times as 2021-10-31T01:00:00Z, for formats that would lose their zone."""
    instants = table["observed_at"].to_numpy("datetime64[us]")
    unit = "us" if (instants.view(np.int64) % 1_000_000).any() else "s"
    codes, distinct = pd.factorize(instants)
    texts = np.datetime_as_string(distinct.astype(f"datetime64[{unit}]"), timezone="UTC")
    return table.assign(observed_at=pd.array(texts, dtype="str").take(codes))


def export_history(db: Connection, spec: TelemetrySpec, folder: Path) -> Iterator[Path]:
    """Write `<dataset>/project=<project>/year=<year in UTC>/samples.parquet`; yield the files."""
    for project in list_projects(db, spec.id):
        writers: dict[Path, pyarrow.parquet.ParquetWriter] = {}
        with ExitStack() as stack:
            for rows in _read_in_groups(db, spec, project):
                for year, part in rows.groupby(rows["observed_at"].dt.year):
                    table = pa.Table.from_pandas(part, preserve_index=False)
                    path = folder / spec.id / f"project={project}/year={year}/samples.parquet"
                    if path not in writers:
                        path.parent.mkdir(parents=True)
                        writer = pyarrow.parquet.ParquetWriter(
                            path, table.schema, compression="zstd"
                        )
                        writers[path] = stack.enter_context(writer)
                    writers[path].write_table(table)
        yield from sorted(writers)


def _read_in_groups(db: Connection, spec: TelemetrySpec, project: str) -> Iterator[pd.DataFrame]:
    tags, parts, size = list_tags(db, spec.id, project), [], 0
    for tag in tags:
        parts.append(read_series(db, spec, project, tag.name).assign(tag=tag.name))
        size += len(parts[-1])
        if size >= _ROWS_PER_GROUP or tag is tags[-1]:
            yield pd.concat(parts)[["tag", "observed_at", "value", "flag"]].astype({"flag": "str"})
            parts, size = [], 0


def _choose_project(db: Connection, spec: TelemetrySpec, project: str | None) -> str:
    projects = list_projects(db, spec.id)
    if not projects:
        raise MapslakeError(f"gold.{spec.id} is empty. See `mapslake deliveries {spec.id}`.")
    if project in projects or (project is None and len(projects) == 1):
        return project or projects[0]
    raise MapslakeError(f"Give --project one of the projects of {spec.id}: {', '.join(projects)}.")
