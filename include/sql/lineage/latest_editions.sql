-- The latest edition of each year of some datasets, with the date that its server gave the files.
SELECT DISTINCT ON (dataset, year)
    id, year, status, failed_stage, acquired_at,
    jsonb_path_query_first(conditions, '$.*[0]."If-Modified-Since"') #>> '{}' AS last_modified
FROM bronze.batches
LEFT JOIN private.source_checks ON batch_id = id
WHERE dataset = ANY (%s) AND status <> 'retracted'
ORDER BY dataset, year, acquired_at DESC, id DESC;
