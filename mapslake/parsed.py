"""What `parse` hands to `check` and `upsert_silver`, and how it travels between tasks."""

from dataclasses import dataclass

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from mapslake.storage import Storage

_TABLES = ("figures", "periods", "left_out", "totals")
# These files live for seconds, so they are written for speed.
_QUICK = {"compression": "none", "use_dictionary": False, "write_statistics": False}


@dataclass
class ParsedBatch:
    figures: pd.DataFrame
    """One row per territory, period and combination of dimensions (repeats are for `check`).

    `territory_id` (int32), `period` (a `Period` label), each dimension (text), `file_name`,
    `row_number` (as a spreadsheet shows it; the first, where rows were aggregated), and for each
    variable that the files have, its value and `<variable>_status` (int8 `Status`: observed,
    provisional, grouped, suppressed, or incomplete for a blank). Integers, floats and booleans are
    float64 with NaN for no value; strings and ISO dates are text.
    """
    periods: pd.DataFrame
    """`period`, `geography_date`, `expected_count` (territories that the file claims to cover
    on that date), `covered_count` (how many of those it has rows for), `row_count` (file rows
    loaded), `first_row_count` (those of them that no earlier period has counted)."""
    left_out: pd.DataFrame
    """`file_name`, `row_number`, `outcome` (set_aside or rejected), `reason`, `suggestion`.
    A reason is a whole sentence that quotes the column and value."""
    totals: pd.DataFrame
    """Totals that the publisher printed, shaped like `figures`. `territory_id` is the area
    totalled, or null for the whole file; `is_total` is false for the other set-aside rows that a
    total includes, such as figures assigned to no territory. Without rows it has no variables."""

    @property
    def rows_loaded(self) -> int:
        return int(self.periods["first_row_count"].sum())

    def count_left_out(self, outcome: str) -> int:
        return int((self.left_out["outcome"] == outcome).sum())

    def save(self, storage: Storage, batch_id: int) -> None:
        for table in _TABLES:
            with storage.write(f"{work_folder(batch_id)}/{table}.parquet") as file:
                rows = pa.Table.from_pandas(getattr(self, table), preserve_index=False, nthreads=1)
                pq.write_table(rows, file, **_QUICK)

    @classmethod
    def load(cls, storage: Storage, batch_id: int) -> "ParsedBatch":
        return cls(*(read_work_table(storage, batch_id, table) for table in _TABLES))


def read_work_table(storage: Storage, batch_id: int, table: str) -> pd.DataFrame:
    with (storage / f"{work_folder(batch_id)}/{table}.parquet").open("rb") as file:
        return pq.ParquetFile(file).read().to_pandas()


def work_folder(batch_id: int) -> str:
    return f"work/batch_{batch_id}"
