-- A dataset's batches that have just been accepted, or that were refused and never accepted.
SELECT record_path,
       CASE WHEN accepted.at IS NULL THEN 'refused' ELSE 'accepted' END,
       coalesce(accepted.at, processed_at),
       error_message, failed_stage, fingerprint
FROM bronze.batches AS batch,
LATERAL (
    SELECT coalesce(min(loaded_at), CASE WHEN status = 'loaded' THEN processed_at END) AS at
    FROM silver.loads
    WHERE batch_id = batch.id
) AS accepted
WHERE dataset = %(dataset)s AND accepted_at IS NULL AND (accepted.at IS NOT NULL OR status = 'failed')
