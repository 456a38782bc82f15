-- Stages that have not ended, in runs that began longer ago than the deadline.
SELECT running.job, running.stage, min(earlier.started_at)
FROM datastore.stage_states AS running
JOIN datastore.stage_states AS earlier USING (job, run_id)
-- After a long pause, as when somebody clears an old task, the run counts as a new one.
WHERE running.ended_at IS NULL AND coalesce(earlier.ended_at, now()) > running.started_at - %(deadline)s
GROUP BY running.job, running.stage
HAVING min(earlier.started_at) < now() - %(deadline)s
ORDER BY running.job, running.stage
