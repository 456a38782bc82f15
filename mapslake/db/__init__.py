"""PostgreSQL: the embedded server, migrations, roles and bulk transfer."""
