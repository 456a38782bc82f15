-- Records the outcome of a stage's attempt.
WITH attempt AS (
    SELECT %(error)s::text IS NOT NULL AS has_failed, %(seconds)s::float8 AS seconds
), settled AS (
    -- A download that finds nothing new, stale or unfinished ends the run: the later stages
    -- will not run to clear their own faults.
    UPDATE datastore.stage_states
    SET error_message = NULL, failing_since = NULL, ended_at = coalesce(ended_at, started_at)
    FROM attempt
    WHERE job = %(job)s AND stage <> 'download' AND (error_message IS NOT NULL OR ended_at IS NULL)
      AND %(stage)s::text = 'download' AND NOT has_failed AND NOT %(has_work)s
)
UPDATE datastore.stage_states
SET ended_at = now(),
    error_message = %(error)s,
    is_transient = %(is_transient)s,
    failing_since = CASE WHEN has_failed THEN coalesce(failing_since, now()) END,
    succeeded_at = CASE WHEN has_failed THEN succeeded_at ELSE now() END,
    last_work_s = CASE WHEN %(has_work)s AND NOT has_failed THEN seconds ELSE last_work_s END,
    attempt_count = attempt_count + 1,
    failure_count = failure_count + has_failed::integer,
    total_s = total_s + seconds
FROM attempt
WHERE job = %(job)s AND stage = %(stage)s
