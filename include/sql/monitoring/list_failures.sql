-- Each stage whose last attempt failed, or at which the latest edition of some year stopped.
WITH failures AS (
    SELECT job, stage, error_message, is_transient, failing_since
    FROM datastore.stage_states
    -- A job that has been removed never succeeds again.
    WHERE error_message IS NOT NULL AND (job = ANY (%(datasets)s) OR started_at > now() - interval '30 days')
    UNION ALL
    SELECT dataset, coalesce(failed_stage, ''), error_message, false, processed_at
    FROM datastore.standing_batches
    WHERE status = 'failed' AND dataset = ANY (%(datasets)s)
)
SELECT DISTINCT ON (job, stage) job, stage, coalesce(error_message, ''), is_transient, now() - failing_since
FROM failures
ORDER BY job, stage, is_transient, failing_since
