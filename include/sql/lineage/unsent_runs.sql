-- A job's runs that have had a stage end since a moment, each with all its stages.
SELECT
    run_id,
    min(started_at),
    max(ended_at),
    json_agg(json_build_array(
        stage,
        has_failed,
        (extract(epoch FROM started_at) * 1000)::bigint,
        (extract(epoch FROM ended_at) * 1000)::bigint
    ) ORDER BY started_at)
FROM private.stage_runs
WHERE job = %(job)s
GROUP BY run_id
HAVING max(ended_at) > %(since)s::timestamptz
ORDER BY max(ended_at);
