-- What this role can read in gold.
SELECT relname
FROM pg_class
WHERE relnamespace = 'gold'::regnamespace AND relkind IN ('r', 'p', 'm', 'v') AND relispopulated
  AND relname ~ '^[a-z][a-z0-9_]*$' AND relname NOT IN ('comuni', 'crosswalk')
  AND has_table_privilege(oid, 'SELECT')
ORDER BY relname
