"""A load is one transaction on a dataset's figures. Its time is their record time."""

from dataclasses import dataclass

from mapslake.db.connection import Connection, fetch_value
from mapslake.resources import read_sql


@dataclass
class Load:
    id: int
    opened: int = 0
    closed: int = 0


def start_load(db: Connection, batch_id: int) -> Load:
    query = "INSERT INTO silver.loads (batch_id) VALUES (%s) RETURNING id"
    return Load(fetch_value(db, query, [batch_id]))


def finish_load(db: Connection, dataset: str, load: Load) -> None:
    """Close the periods that have lost their edition, and keep the load if it did anything."""
    parameters = {"load_id": load.id, "period_ids": list(_find_orphans(db, dataset))}
    if parameters["period_ids"]:
        closing = (
            "SET closed_by = %(load_id)s"
            " WHERE closed_by IS NULL AND period_id = ANY (%(period_ids)s)"
        )
        db.execute(f"UPDATE silver.editions {closing}", parameters)
        sizes = f"UPDATE silver.blocks {closing} RETURNING cardinality(territory_ids)"
        load.closed += sum(size for (size,) in db.execute(sizes, parameters))
    db.execute(
        "UPDATE silver.loads SET values_opened = %s, values_closed = %s,"
        " loaded_at = clock_timestamp() WHERE id = %s",
        [load.opened, load.closed, load.id],
    )
    db.execute(
        "DELETE FROM silver.loads WHERE id = %s"
        " AND NOT EXISTS (SELECT FROM silver.editions WHERE loads.id IN (opened_by, closed_by))",
        [load.id],
    )


def close_orphans(db: Connection, dataset: str) -> None:
    """Take out retracted figures that no earlier edition can replace."""
    if orphans := _find_orphans(db, dataset):
        with db.transaction():
            finish_load(db, dataset, start_load(db, max(orphans.values())))


def _find_orphans(db: Connection, dataset: str) -> dict[int, int]:
    return dict(db.execute(read_sql("silver/find_orphans"), {"dataset": dataset}).fetchall())
