"""What a dataset's last edition changed in silver."""

from dataclasses import dataclass
from datetime import date, datetime

import pandas as pd

from mapslake.db.connection import Connection
from mapslake.db.frames import read_frame
from mapslake.errors import MapslakeError
from mapslake.resources import read_sql
from mapslake.territories.history import load_history


@dataclass(frozen=True, eq=False)
class Diff:
    batch_id: int
    loaded_at: datetime
    file_names: list[str]
    counts: pd.DataFrame
    """`periodo`, `variable`, and how many values were `added`, `removed` and `revised`."""
    revisions: pd.DataFrame
    """`codice_istat`, `denominazione`, `periodo`, `variable`, `dimensions`, `old`, `new`, `change`
    and `change_pct`. Units differ, so each variable's largest comes before any second largest."""


def diff_dataset(db: Connection, dataset: str, year: int | None = None, limit: int = 20) -> Diff:
    """Compare the last load, or the last that touched a year, with what it replaced."""
    parameters: dict[str, object] = {"dataset": dataset, "year": year, "limit": limit}
    load = db.execute(read_sql("research/find_last_load"), parameters).fetchone()
    if load is None:
        what = f"{dataset} {year}" if year else dataset
        raise MapslakeError(f"{what} is not loaded. Load it with `mapslake run {dataset}`.")
    parameters["load_id"], batch_id, loaded_at, files = load
    query = (
        "SELECT id FROM silver.periods WHERE dataset = %s AND year = coalesce(%s::integer, year)"
    )
    parameters["period_ids"] = [id for (id,) in db.execute(query, [dataset, year])]
    changes = f"WITH changes AS ({read_sql('research/list_changes')})\n"
    with db.transaction():
        # The planner expects few cells in a load, and would compare each with all of its series.
        db.execute("SET LOCAL enable_mergejoin = off; SET LOCAL enable_nestloop = off")
        counts = read_frame(db, changes + read_sql("research/count_changes"), parameters)
        rows = read_frame(db, changes + read_sql("research/rank_revisions"), parameters)
    names = load_history(db).describe(pd.Index(rows.pop("territory_id")), date.today())
    revisions = pd.concat([names.reset_index(drop=True), rows], axis=1)
    return Diff(batch_id, loaded_at, [file["name"] for file in files], counts, revisions)
