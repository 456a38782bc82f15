"""The assertions that sound territories satisfy: each is a query that returns no rows."""

from mapslake.db.connection import Connection
from mapslake.errors import MapslakeError
from mapslake.resources import BUNDLED, read_sql

ASSERTIONS = sorted(path.stem for path in (BUNDLED / "include/sql/integrity").glob("*.sql"))


def find_violations(db: Connection) -> dict[str, list[str]]:
    """Return, for each assertion that fails, its rows as text."""
    found = {name: db.execute(read_sql(f"integrity/{name}")).fetchall() for name in ASSERTIONS}
    return {name: [" ".join(map(str, row)) for row in rows] for name, rows in found.items() if rows}


def check_integrity(db: Connection) -> None:
    if violations := find_violations(db):
        lines = [
            f"  {name}, {len(rows)} rows: {'; '.join(rows[:3])}"
            for name, rows in violations.items()
        ]
        raise MapslakeError(
            "\n".join(["foundation: these files give territories that are not sound:", *lines])
            + "\nGet sound copies, or add a correction to the spec of the file at fault."
        )
