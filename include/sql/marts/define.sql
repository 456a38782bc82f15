-- Keeps a mart's definition, and writes nothing if it is the same.
INSERT INTO private.mart_definitions AS stored VALUES (
    %(mart)s, %(version)s, %(title)s, %(query)s, %(checks)s, %(key)s, %(indexes)s, %(needs)s,
    %(datasets)s, %(parents)s, %(is_computed)s
)
ON CONFLICT (mart) DO UPDATE
SET (version, title, query, checks, key, indexes, needs, datasets, parents) = (
    excluded.version, excluded.title, excluded.query, excluded.checks, excluded.key,
    excluded.indexes, excluded.needs, excluded.datasets, excluded.parents
)
WHERE (stored.version, stored.parents) <> (excluded.version, excluded.parents)
