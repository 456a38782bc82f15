"""The shape of `gold.<dataset>`. It is altered in place, so users' views and grants survive."""

from collections.abc import Collection

import psycopg
from psycopg import sql

from mapslake.db.connection import Connection
from mapslake.errors import MapslakeError
from mapslake.registry.spec import DatasetSpec
from mapslake.statuses import status_column

_SQL_TYPES = {
    "integer": "bigint",
    "float": "double precision",
    "string": "text",
    "boolean": "boolean",
    "date": "date",
}


def list_columns(spec: DatasetSpec, has_short_periods: bool) -> dict[str, str]:
    """Return each column's SQL type, in order."""
    columns = {"codice_istat": "text", "denominazione": "text", "anno": "integer"}
    columns |= dict.fromkeys([*["periodo"] * has_short_periods, *spec.dimensions], "text")
    for name, variable in spec.variables.items():
        columns |= {name: _SQL_TYPES[variable.carried_type], status_column(name): "text"}
    return columns


def read_columns(db: Connection, name: str, schema: str = "gold") -> dict[str, str]:
    """Return the columns that the table has; none if it does not exist."""
    query = (
        "SELECT attname, format_type(atttypid, NULL) FROM pg_attribute WHERE attrelid ="
        " to_regclass(%s) AND attnum > 0 AND NOT attisdropped ORDER BY attnum"
    )
    return dict(db.execute(query, [f'{schema}."{name}"']).fetchall())


def reshape_table(db: Connection, spec: DatasetSpec, columns: dict[str, str]) -> None:
    """Give the table these columns, creating it if need be. Leave it empty, with no key."""
    table, old = sql.Identifier("gold", spec.id), read_columns(db, spec.id)
    changes = [sql.SQL("DROP CONSTRAINT IF EXISTS {}").format(_name_key(spec))]
    changes += [
        sql.SQL("DROP COLUMN {}").format(sql.Identifier(name))
        for name in old
        if old[name] != columns.get(name)
    ]
    changes += [
        sql.SQL("ADD COLUMN {} {}").format(sql.Identifier(name), sql.SQL(sql_type))
        for name, sql_type in columns.items()
        if sql_type != old.get(name)
    ]
    # By default PostgreSQL would try to shorten each wide row, whose values are all too small.
    create = "CREATE TABLE IF NOT EXISTS {0} () WITH (toast_tuple_target = 8160); DELETE FROM {0}"
    db.execute(sql.SQL(create).format(table))
    try:
        db.execute(sql.SQL("ALTER TABLE {} {}").format(table, sql.SQL(", ").join(changes)))
    except psycopg.errors.DependentObjectsStillExist as error:
        raise MapslakeError(
            f"{spec.id}: the spec removes or retypes a column of gold.{spec.id}, but "
            f"{error.diag.message_detail}. Change or drop that, then run the dataset again."
        ) from None


def write_key(spec: DatasetSpec, columns: Collection[str]) -> sql.Composed:
    """Return, as a list in SQL, those of the columns that tell rows apart."""
    key = ("codice_istat", "anno", "periodo", *spec.dimensions)
    return sql.SQL(", ").join(sql.Identifier(name) for name in key if name in columns)


def add_key(db: Connection, spec: DatasetSpec, columns: dict[str, str]) -> None:
    """Call once the rows are in: sorting them is twice as quick as indexing each as it comes."""
    statement = sql.SQL("ALTER TABLE gold.{} ADD CONSTRAINT {} PRIMARY KEY ({})")
    db.execute(statement.format(sql.Identifier(spec.id), _name_key(spec), write_key(spec, columns)))


def _name_key(spec: DatasetSpec) -> sql.Identifier:
    return sql.Identifier(f"{spec.id[:58]}$key")  # No dataset can have this name.


def describe_table(db: Connection, spec: DatasetSpec) -> None:
    comments = [
        sql.SQL("COMMENT ON TABLE gold.{} IS {}").format(sql.Identifier(spec.id), spec.title)
    ]
    for name, variable in spec.variables.items():
        text = ", ".join(filter(None, [variable.label, variable.unit])) or None
        column = sql.Identifier("gold", spec.id, name)
        comments.append(sql.SQL("COMMENT ON COLUMN {} IS {}").format(column, text))
    db.execute(sql.SQL("; ").join(comments))
