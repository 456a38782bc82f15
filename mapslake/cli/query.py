"""`mapslake sql`."""

import sys
from typing import Annotated

import typer

from mapslake.cli.output import print_table
from mapslake.errors import MapslakeError

TERMINAL_ROWS = 1000


def sql(query: Annotated[str, typer.Argument(help="One statement.")]) -> None:
    """Run a read-only query. In a pipe the result is CSV with a header."""
    import psycopg

    from mapslake.lake import open_reader

    try:
        with open_reader() as db, db.transaction(force_rollback=True):
            db.execute("SET TRANSACTION READ ONLY; SELECT")  # After a query, this cannot be undone.
            # A prepared query is one statement, so it cannot end the transaction and go on.
            result = db.execute(query.encode(), prepare=True).pgresult
    except psycopg.Error as error:
        raise MapslakeError(str(error)) from None
    assert result is not None
    header = [(result.fname(column) or b"").decode() for column in range(result.nfields)]
    count = min(result.ntuples, TERMINAL_ROWS) if sys.stdout.isatty() else result.ntuples
    columns = range(result.nfields)
    # PostgreSQL's own text for each value, as psql would print it.
    rows = ([(result.get_value(r, c) or b"").decode() for c in columns] for r in range(count))
    print_table(header, rows)
    if count < result.ntuples:
        print(f"The first {count:,} of {result.ntuples:,} rows; a pipe gets all.", file=sys.stderr)
