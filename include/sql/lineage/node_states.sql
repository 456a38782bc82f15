-- For each table or package that a job has written: its version, its rows and when it last changed.
SELECT 'silver.' || dataset AS node, max(opened_by)::text AS version, sum(row_count), max(loaded_at)
FROM silver.editions
JOIN silver.periods ON periods.id = period_id
JOIN silver.loads ON loads.id = opened_by
WHERE dataset = %(job)s AND closed_by IS NULL
GROUP BY dataset
UNION ALL
SELECT 'gold.' || dataset, md5(string_agg(fingerprint, '' ORDER BY year)), sum(row_count), max(built_at)
FROM silver.gold_builds
WHERE dataset = ANY (%(names)s)
GROUP BY dataset
UNION ALL
SELECT 'silver.' || dataset, max(id)::text, sum(rows_loaded), max(processed_at)
FROM bronze.batches
WHERE dataset = %(job)s AND project IS NOT NULL AND status = 'loaded'
GROUP BY dataset
UNION ALL
SELECT 'gold.' || dataset, fingerprint, NULL, built_at FROM silver.telemetry_builds WHERE dataset = %(job)s
UNION ALL
SELECT 'gold.' || mart, fingerprint, row_count, built_at FROM silver.mart_builds WHERE mart = ANY (%(names)s)
UNION ALL
SELECT 'ckan.' || dataset, release_hash, NULL, synced_at
FROM datastore.ckan_packages
WHERE dataset = ANY (%(names)s) AND release_hash IS NOT NULL
UNION ALL
SELECT node, content_hash, NULL, built_at
FROM (SELECT * FROM silver.foundation_builds ORDER BY id DESC LIMIT 1) AS build,
    unnest(%(built_nodes)s::text[]) AS node;
