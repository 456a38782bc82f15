-- The records in storage that have their rows: one dataset's, or all of them.
SELECT record_path FROM bronze.batches WHERE dataset = coalesce(%(dataset)s, dataset)
UNION ALL
SELECT record_path FROM bronze.ingestion_log
WHERE status = 'failed' AND dataset = coalesce(%(dataset)s, dataset);
