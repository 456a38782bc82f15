"""What `parse` hands to `check` and `upsert_silver` for a delivery."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mapslake.parsed import work_folder
from mapslake.storage import Storage
from mapslake.telemetry.series import Series

_TABLES = ("series", "left_out", "counts")
_ARRAYS = ("instants", "numbers", "flags")


@dataclass
class ParsedDelivery:
    series: pd.DataFrame
    """One row per tag and device: `tag`, `device`, `asset`, `longitude`, `latitude`,
    `sample_count`, `value_count`, `lowest`, `highest`, `first_at`, `last_at`."""
    left_out: pd.DataFrame
    """Shaped like `quality.left_out_rows`. A whole column or tag has no `row_number`."""
    counts: pd.DataFrame
    """One row: `rows_loaded`, `rows_set_aside`, `rows_rejected`."""
    samples: Series
    """Those of each row of `series` in turn."""

    def list_samples(self) -> Iterator[Series]:
        sizes = self.series["sample_count"].to_numpy()
        return (self.samples[end - n : end] for n, end in zip(sizes, sizes.cumsum(), strict=True))

    def save(self, storage: Storage, batch_id: int) -> None:
        for table in _TABLES:
            with storage.write(f"{work_folder(batch_id)}/{table}.parquet") as file:
                getattr(self, table).to_parquet(file, index=False)
        for array in _ARRAYS:
            with storage.write(f"{work_folder(batch_id)}/{array}.npy") as file:
                np.save(file, getattr(self.samples, array))

    @classmethod
    def load(cls, storage: Storage, batch_id: int, *, with_samples: bool) -> "ParsedDelivery":
        def read(name: str) -> pd.DataFrame | np.ndarray:
            with (storage / f"{work_folder(batch_id)}/{name}").open("rb") as file:
                return np.load(file) if name.endswith(".npy") else pd.read_parquet(file)

        series, left_out, counts = (read(f"{table}.parquet") for table in _TABLES)
        samples = Series(*(read(f"{a}.npy") for a in _ARRAYS)) if with_samples else Series.join([])
        return cls(series, left_out, counts, samples)
