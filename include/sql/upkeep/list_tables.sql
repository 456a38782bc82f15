-- The tables that a rebuild fills again. The rest hold what bronze does not: the types of
-- territory, hosts' rate limits, stewards' descriptions and tokens.
SELECT schemaname, tablename
FROM pg_tables
WHERE (schemaname IN ('bronze', 'silver', 'quality') OR tablename = 'source_checks' AND schemaname = 'private')
  AND (schemaname, tablename) NOT IN (('silver', 'territory_types'), ('bronze', 'hosts'))
