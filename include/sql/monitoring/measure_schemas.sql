-- The bytes that each of the lake's schemas takes, indexes included.
SELECT nspname, sum(pg_total_relation_size(pg_class.oid))
FROM pg_class
JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE relkind IN ('r', 'm') AND nspname IN ('bronze', 'silver', 'gold', 'quality', 'datastore', 'private')
GROUP BY nspname
