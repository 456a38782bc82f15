"""Alembic's entry point. `mapslake.db.migrate` supplies the connection and its transaction."""

from alembic import context

context.configure(
    connection=context.config.attributes["connection"],
    version_table="mapslake_version",
    version_table_schema="public",
)
context.run_migrations()
