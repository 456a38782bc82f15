"""Proves that bronze is whole, that silver follows from it, and that gold follows from silver."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import psycopg
from psycopg import sql
from psycopg.errors import UndefinedColumn

from mapslake.batches import find_batches
from mapslake.bronze.archive import verify_files
from mapslake.db.connection import fetch_value
from mapslake.db.frames import copy_into
from mapslake.errors import MapslakeError
from mapslake.gold.rows import build_year
from mapslake.gold.table import read_columns, write_key
from mapslake.lake import Lake
from mapslake.parse.batch import parse_batch
from mapslake.pipeline.fingerprints import fingerprint_batches
from mapslake.pipeline.refresh import is_gold_stale
from mapslake.pipeline.workers import open_workers
from mapslake.registry.load import Registry
from mapslake.registry.spec import DatasetSpec
from mapslake.resources import read_sql
from mapslake.silver.read import list_editions, read_figures
from mapslake.silver.upsert import upsert_batch
from mapslake.silver.weights import open_reconciler
from mapslake.territories.build.integrity import ASSERTIONS, find_violations

Verdict = Literal["PASS", "WARNING", "FAIL"]


@dataclass(frozen=True)
class Finding:
    subject: str
    check: str
    verdict: Verdict
    detail: str


def verify_lake(
    lake: Lake, datasets: Sequence[str], on_progress: Callable[[str, int], None]
) -> list[Finding]:
    found: dict[str, list[Finding]] = {}
    only_hashed = {spec.id for spec in Registry(lake.settings).load_foundation()}
    with open_workers(lake, len(set(datasets) - only_hashed)) as share:
        for dataset, findings in share(verify_dataset, {name: name for name in datasets}):
            found[dataset] = findings or [Finding(dataset, "all", "FAIL", "It was not verified.")]
            on_progress(dataset, len(found))
    return [*(f for dataset in datasets for f in found[dataset]), *verify_criteria(lake, datasets)]


def verify_criteria(lake: Lake, datasets: Sequence[str]) -> Iterator[Finding]:
    """The five acceptance criteria. The first two are about territories, the rest about figures."""
    violations = find_violations(lake.db)
    detail = "; ".join(
        f"{name}: {len(rows)} rows, such as {rows[0]}" for name, rows in violations.items()
    )
    verdict: Verdict = "FAIL" if violations else "PASS"
    yield Finding(
        "lake", "temporal integrity", verdict, detail or f"{len(ASSERTIONS)} assertions hold"
    )

    measures = lake.db.execute(read_sql("upkeep/measure_criteria"), {"datasets": list(datasets)})
    active, official, cells, placed, traced, hours = next(measures)
    share = 100 * active / official if official else 0
    verdict = "PASS" if share == 100 else "WARNING" if share >= 99 else "FAIL"
    yield Finding(
        "lake", "coverage", verdict, f"{active:,} of the {official:,} comuni that the events give"
    )
    verdict = "PASS" if placed == cells else "WARNING" if placed >= 0.999 * cells else "FAIL"
    yield Finding("lake", "accuracy", verdict, f"{placed:,} of {cells:,} values have a territory")
    verdict = "PASS" if hours < 24 else "FAIL"
    yield Finding(
        "lake", "timeliness", verdict, f"the longest unfinished batch has waited {hours:.1f} h"
    )
    verdict = "PASS" if traced == cells else "FAIL"
    yield Finding(
        "lake", "lineage", verdict, f"{traced:,} of {cells:,} values lead to a logged file"
    )


def verify_dataset(lake: Lake, dataset: str) -> list[Finding]:
    with lake.lock(dataset):
        batches = find_batches(lake, "dataset = %s", dataset)
        files = {file.path: file for batch in batches for file in batch.files}
        if damage := " ".join(verify_files(lake.storage, files.values())):
            return [Finding(dataset, "bronze", "FAIL", f"{damage} Restore it from a backup.")]
        bronze = Finding(dataset, "bronze", "PASS", f"{len(files)} files match their checksums")
        try:
            spec = Registry(lake.settings).get(dataset)
        except MapslakeError as error:
            return [bronze, Finding(dataset, "silver", "FAIL", str(error))]
        if not isinstance(spec, DatasetSpec):
            return [bronze]
        return [bronze, _verify_silver(lake, spec), _verify_gold(lake, spec)]


def _verify_silver(lake: Lake, spec: DatasetSpec) -> Finding:
    """Loading a fresh parse must change nothing. The attempt is rolled back."""
    current = (
        "id IN (SELECT batch_id FROM silver.editions WHERE closed_by IS NULL) AND dataset = %s"
    )
    batches = find_batches(lake, current, spec.id)
    is_stale = f"{current} AND (fingerprint <> %s OR status <> 'loaded')"
    stale = find_batches(lake, is_stale, spec.id, fingerprint_batches(lake, spec))
    for batch in batches:
        try:
            parsed = parse_batch(lake, spec, batch)
            with lake.db.transaction(force_rollback=True):
                load = upsert_batch(lake.db, spec, batch, parsed)
            differences = max(load.opened, load.closed)
            problem = differences and f"{batch}: {differences:,} values differ from a fresh parse."
        except MapslakeError as error:
            problem = str(error)
        if problem and batch in stale:
            cause = f"Its spec or the territories have changed: run `mapslake run {spec.id}`."
            return Finding(spec.id, "silver", "WARNING", f"{problem} {cause}")
        if problem:
            return Finding(spec.id, "silver", "FAIL", f"{problem} {_repair(spec)}")
    return Finding(spec.id, "silver", "PASS", f"equals a fresh parse of {len(batches)} batches")


def _verify_gold(lake: Lake, spec: DatasetSpec) -> Finding:
    db, table = lake.db, sql.Identifier("gold", spec.id)
    columns = list(read_columns(db, spec.id))
    years = sorted({edition.period.year for edition in list_editions(db, spec.id)})
    if not (columns or years):
        return Finding(spec.id, "gold", "PASS", "nothing is loaded")
    differing = None
    with (
        suppress(KeyError, MapslakeError, psycopg.DataError, UndefinedColumn),
        db.transaction(force_rollback=True),
    ):
        if columns:  # The errors above mean that the table's columns are not the spec's.
            db.execute(sql.SQL("CREATE TEMP TABLE expected (LIKE {})").format(table))
            reconciler = open_reconciler(db)
            for year in years:
                figures = read_figures(db, spec, list_editions(db, spec.id, [year]))
                copy_into(db, "expected", build_year(reconciler, spec, figures, year).rows[columns])
            names = {"table": table, "key": write_key(spec, columns)}
            differing = fetch_value(db, sql.SQL(read_sql("upkeep/compare_gold")).format(**names))
    if differing == []:
        return Finding(spec.id, "gold", "PASS", f"equals a fresh build of {len(years)} years")
    where = f"differs from silver at {', '.join(differing)}." if differing else "lacks columns."
    if is_gold_stale(lake, spec):
        return Finding(
            spec.id, "gold", "WARNING", f"{where} It is stale: run `mapslake run {spec.id}`."
        )
    return Finding(spec.id, "gold", "FAIL", f"{where} {_repair(spec)}")


def _repair(spec: DatasetSpec) -> str:
    return f"Repair it with `mapslake run {spec.id} --replay`."
