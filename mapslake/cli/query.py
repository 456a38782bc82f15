"""`mapslake sql`."""

import sys
from itertools import chain
from typing import Annotated

import typer

from mapslake.cli.output import print_table
from mapslake.errors import MapslakeError

TERMINAL_ROWS = 1000


def sql(query: Annotated[str, typer.Argument(help="One statement.")]) -> None:
    """Run a read-only query. In a pipe the result is CSV with a header."""
    import psycopg
    from psycopg.types.string import TextLoader

    from mapslake.lake import open_reader

    try:
        with open_reader() as db, db.transaction(force_rollback=True), db.cursor() as cursor:
            # PostgreSQL's own text for each value, as psql would print it.
            for oid in {oid for kind in db.adapters.types for oid in (kind.oid, kind.array_oid)}:
                cursor.adapters.register_loader(oid, TextLoader)
            db.execute("SET TRANSACTION READ ONLY; SELECT")  # After a query, this cannot be undone.
            # A prepared query is one statement, so it cannot end the transaction and go on.
            cursor.execute(query.encode(), prepare=True)
            header = [column.name for column in cursor.description or ()]
            is_cut = sys.stdout.isatty() and cursor.rowcount > TERMINAL_ROWS
            pages = iter(lambda: cursor.fetchmany(TERMINAL_ROWS) if header else [], [])
            print_table(header, next(pages) if is_cut else chain.from_iterable(pages))
            if is_cut:
                shown = f"The first {TERMINAL_ROWS:,} of {cursor.rowcount:,} rows"
                print(f"{shown}; a pipe gets all.", file=sys.stderr)
    except psycopg.Error as error:
        raise MapslakeError(str(error)) from None
