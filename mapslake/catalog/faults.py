"""A catalogue's faults. They fail no run, so they are kept where people will see them."""

from mapslake.db.connection import Connection


def record_fault(db: Connection, catalog: str, dataset: str, message: str) -> None:
    db.execute(
        "INSERT INTO quality.catalog_faults (catalog, dataset, message) VALUES (%s, %s, %s)"
        " ON CONFLICT (catalog, dataset) DO UPDATE"
        " SET message = excluded.message, last_seen_at = now()",
        [catalog, dataset, message.replace("\0", "")],
    )


def clear_fault(db: Connection, catalog: str, dataset: str) -> None:
    query = "DELETE FROM quality.catalog_faults WHERE catalog = %s AND dataset = %s"
    db.execute(query, [catalog, dataset])
