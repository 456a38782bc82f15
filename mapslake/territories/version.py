"""Which territories the lake holds. Light to import, for runs that have nothing to do."""

from mapslake.db.connection import Connection, fetch_value


def find_territories_version(db: Connection) -> str | None:
    """Return a hash that changes with the territories, or None if they are not loaded."""
    query = "SELECT content_hash FROM silver.foundation_builds ORDER BY id DESC LIMIT 1"
    return fetch_value(db, query)


def has_territories(db: Connection) -> bool:
    return find_territories_version(db) is not None
