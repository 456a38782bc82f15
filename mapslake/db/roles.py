"""The reader: a role that sees the lake's tables and can change nothing."""

import secrets

from psycopg import sql
from psycopg.conninfo import make_conninfo

from mapslake.db.connection import Connection, fetch_value

READABLE_SCHEMAS = ("bronze", "silver", "gold", "quality", "datastore")


def grant_reading(db: Connection) -> None:
    """Create the reader if the writer may create roles, and let it read present and future tables.

    Its password is kept in the database, where every machine that writes can find it.
    """
    name = fetch_value(db, "SELECT name FROM private.reader")
    if name is None:
        may_create = "SELECT rolsuper OR rolcreaterole FROM pg_roles WHERE rolname = current_user"
        if not fetch_value(db, may_create):
            return
        name = _create_reader(db)
    for schema in READABLE_SCHEMAS:
        grants = sql.SQL(
            "GRANT USAGE ON SCHEMA {0} TO {1}; GRANT SELECT ON ALL TABLES IN SCHEMA {0} TO {1};"
            "ALTER DEFAULT PRIVILEGES IN SCHEMA {0} GRANT SELECT ON TABLES TO {1}"
        )
        db.execute(grants.format(sql.Identifier(schema), sql.Identifier(name)))


def _create_reader(db: Connection) -> str:
    name, password = f"{db.info.dbname[:45]}_reader", secrets.token_hex(24)
    # Roles belong to the whole server: one of that name may be somebody else's.
    if fetch_value(db, "SELECT true FROM pg_roles WHERE rolname = %s", [name]):
        name += f"_{secrets.token_hex(3)}"
    role = sql.Identifier(name)
    verifier = db.pgconn.encrypt_password(password.encode(), name.encode(), b"scram-sha-256")
    db.execute(sql.SQL("CREATE ROLE {} LOGIN PASSWORD {}").format(role, verifier.decode()))
    db.execute(sql.SQL("ALTER ROLE {} SET default_transaction_read_only = on").format(role))
    database = sql.Identifier(db.info.dbname)
    db.execute(sql.SQL("GRANT CONNECT ON DATABASE {} TO {}").format(database, role))
    db.execute("INSERT INTO private.reader VALUES (%s, %s)", [name, password])
    return name


def find_reader_url(db: Connection) -> str | None:
    """Return the reader's connection string, or None where the writer could not create it."""
    reader = db.execute("SELECT name, password FROM private.reader").fetchone()
    if reader is None:
        return None
    return make_conninfo(db.info.dsn, user=reader[0], password=reader[1])
