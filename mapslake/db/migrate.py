"""Numbered SQL migrations, applied by Alembic in one transaction."""

from collections.abc import Callable
from pathlib import Path

import psycopg

from mapslake.db.connection import Connection, connect, fetch_value, hold_lock
from mapslake.db.roles import grant_reading
from mapslake.errors import MapslakeError
from mapslake.resources import BUNDLED

FOLDER = BUNDLED / "include" / "sql" / "migrations"


def list_versions() -> list[str]:
    return sorted(path.name[:4] for path in FOLDER.glob("versions/*.sql"))


def migrate(db: Connection, url: str) -> None:
    if _is_current(db):
        return
    with hold_lock(db, "migrations"):
        if _is_current(db):
            return
        require_postgis(db)
        _upgrade(url)


def require_postgis(db: Connection) -> None:
    try:
        db.execute("CREATE EXTENSION IF NOT EXISTS postgis")
    except psycopg.Error as error:
        raise MapslakeError(
            f"The database lacks PostGIS ({error.diag.message_primary}). "
            "Have a superuser run CREATE EXTENSION postgis in it."
        ) from None


def _is_current(db: Connection) -> bool:
    if not fetch_value(db, "SELECT to_regclass('public.mapslake_version')"):
        return False
    version = fetch_value(db, "SELECT version_num FROM public.mapslake_version")
    known = list_versions()
    if version not in known:
        raise MapslakeError(
            f"This lake has format {version}, written by a newer mapslake; this one reads up to "
            f"{known[-1]}. Upgrade mapslake."
        )
    return bool(version == known[-1])


def _upgrade(url: str) -> None:
    import sqlalchemy
    from alembic import command
    from alembic.config import Config

    with connect(url) as db:
        db.autocommit = False
        engine = sqlalchemy.create_engine("postgresql+psycopg://", creator=lambda: db)
        with engine.begin() as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
            command.upgrade(config, "head")
            grant_reading(db)


def describe_revision(script: str) -> tuple[str, str | None, Callable[[], None]]:
    """Return Alembic's `revision`, `down_revision` and `upgrade` for the SQL beside a script."""
    from alembic import op

    path = Path(script).with_suffix(".sql")
    version = path.name[:4]

    def upgrade() -> None:
        op.get_bind().connection.cursor().execute(path.read_text(encoding="utf-8"))

    return version, max((v for v in list_versions() if v < version), default=None), upgrade
