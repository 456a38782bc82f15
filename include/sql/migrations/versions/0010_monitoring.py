from mapslake.db.migrate import describe_revision

revision, down_revision, upgrade = describe_revision(__file__)
