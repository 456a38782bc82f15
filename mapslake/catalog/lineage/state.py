"""What the lake holds of each node."""

from datetime import datetime
from typing import NamedTuple

from mapslake.catalog.lineage.nodes import Node
from mapslake.db.connection import Connection
from mapslake.resources import read_sql


class State(NamedTuple):
    version: str
    row_count: int | None
    changed_at: datetime


def read_states(db: Connection, job: str, nodes: list[Node]) -> dict[str, State]:
    """A table or package that was never written has no state."""
    parameters = {
        "job": job,
        "names": list({node.short_name for node in nodes}),
        "built_nodes": [
            node.name for node in nodes if node.stage == "build" and job == "foundation"
        ],
    }
    rows = db.execute(read_sql("lineage/node_states"), parameters)
    return {name: State(*state) for name, *state in rows}
