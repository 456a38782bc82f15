-- Logs a record: one row per file of an edition, or one row for a failed attempt.
INSERT INTO bronze.ingestion_log (
    fonte, dataset, anno_rif, batch_id, file_path, file_size_bytes, file_hash_sha256,
    download_url, download_timestamp, run_id, status, error_message, record_path
)
SELECT
    %(source)s, %(dataset)s, %(year)s, %(batch_id)s, file.path, file.size_bytes, file.sha256,
    coalesce(file.url, %(url)s), %(acquired_at)s, %(run_id)s, %(status)s, %(error_message)s,
    %(record_path)s
FROM (SELECT) AS attempt
LEFT JOIN jsonb_to_recordset(%(files)s)
    AS file (path text, size_bytes bigint, sha256 text, url text) ON true;
