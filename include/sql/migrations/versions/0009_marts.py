from alembic import op

from mapslake.db.migrate import describe_revision
from mapslake.marts.definitions import read_marts
from mapslake.marts.store import store_definitions
from mapslake.resources import BUNDLED

revision, down_revision, create_tables = describe_revision(__file__)


def upgrade():
    """`gold.refresh_comuni_aggregati()` must work before any run of the marts."""
    create_tables()
    db = op.get_bind().connection.driver_connection
    store_definitions(db, read_marts([BUNDLED / "registry"]))
