"""The lake's DAGs in an Airflow that was not started by `mapslake up`."""

import os

from airflow.sdk import DAG, Connection
from psycopg.conninfo import make_conninfo

from mapslake.airflow.factory import build_dataset_dags
from mapslake.airflow.fixed import build_fixed_dags
from mapslake.errors import MapslakeError

_SETTINGS = ("MAPSLAKE_", "OPENLINEAGE_", "AWS_", "AZURE_", "FSSPEC_")


def build_all_dags(connection: str | None = None) -> dict[str, DAG]:
    """Return every DAG of the lake, by id.

    `connection` names an Airflow Connection whose settings override the environment's.
    """
    if connection:
        # Each parse and each task has a process of its own, so other DAGs never see these.
        os.environ.update(read_settings(Connection.get(connection)))
    return build_fixed_dags() | build_dataset_dags()


def read_settings(connection: Connection) -> dict[str, str]:
    """The Connection's own fields are the database, and its Extra holds any other setting."""
    extra = {name: str(value) for name, value in connection.extra_dejson.items()}
    settings = {name: value for name, value in extra.items() if name.startswith(_SETTINGS)}
    if not connection.host:
        return settings
    options = {name: value for name, value in extra.items() if name not in settings}
    if unknown := [name for name in options if not name.islower()]:
        raise MapslakeError(
            f"The Extra of the Connection {connection.conn_id} has {', '.join(unknown)}. A "
            f"setting's name starts with one of {', '.join(_SETTINGS)}."
        )
    address = make_conninfo(
        host=connection.host,
        port=connection.port,
        user=connection.login,
        password=connection.password,
        dbname=connection.schema,
        **options,
    )
    return settings | {"MAPSLAKE_DATABASE_URL": address}
