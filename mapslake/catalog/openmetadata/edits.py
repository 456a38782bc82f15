"""The descriptions that stewards wrote for gold tables, kept in the lake for CKAN."""

import html

from mapslake.catalog.lineage.nodes import Node
from mapslake.db.connection import Connection


def read_edits(db: Connection, node: Node) -> dict[str, str]:
    """Return them by column; "" is the table itself."""
    query = (
        "SELECT column_name, description FROM datastore.descriptions WHERE 'gold.' || dataset = %s"
    )
    return dict(db.execute(query, [node.name]).fetchall())


def keep_edits(db: Connection, node: Node, edits: dict[str, str]) -> None:
    # The server stores an apostrophe as &#39;.
    edits = {column: html.unescape(text).replace("\0", "") for column, text in edits.items()}
    if node.layer != "gold" or edits == read_edits(db, node):
        return
    with db.transaction():
        db.execute("DELETE FROM datastore.descriptions WHERE dataset = %s", [node.short_name])
        db.execute(
            "INSERT INTO datastore.descriptions (dataset, column_name, description)"
            " SELECT %s, * FROM unnest(%s::text[], %s::text[])",
            [node.short_name, list(edits), list(edits.values())],
        )
