-- Counts and durations of each stage of each job.
SELECT
    job, stage, attempt_count, failure_count, total_s, last_work_s,
    CASE WHEN ended_at IS NULL THEN extract(epoch FROM now() - started_at) ELSE 0 END,
    extract(epoch FROM succeeded_at)
FROM datastore.stage_states
