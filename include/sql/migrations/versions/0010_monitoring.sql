-- How each stage of each job stands, and which incidents people have been told of.
CREATE TABLE datastore.stage_states (
    job text,
    stage text,
    run_id text NOT NULL,
    started_at timestamptz NOT NULL,
    ended_at timestamptz,  -- null while it runs, and after it was killed
    error_message text,  -- of the last attempt that ended
    is_transient boolean NOT NULL DEFAULT false,
    failing_since timestamptz,
    succeeded_at timestamptz,
    last_work_s double precision,  -- of the last success that had something to do
    attempt_count bigint NOT NULL DEFAULT 0,
    failure_count bigint NOT NULL DEFAULT 0,
    total_s double precision NOT NULL DEFAULT 0,
    PRIMARY KEY (job, stage)
);

-- The latest edition of each year or project, unless it failed and has been mended.
CREATE VIEW datastore.standing_batches AS
SELECT id, dataset, year, project, acquired_at, processed_at, status, failed_stage, error_message
FROM (
    SELECT DISTINCT ON (dataset, year, project) *
    FROM bronze.batches
    WHERE status <> 'retracted'
    ORDER BY dataset, year, project, acquired_at DESC, id DESC
) AS latest
WHERE status <> 'failed' OR NOT EXISTS (
    -- A file by hand may come with no year: then it is mended by, or mends, one that has a year.
    SELECT FROM bronze.batches AS later
    WHERE later.dataset = latest.dataset AND later.acquired_at > latest.acquired_at
      AND later.status = 'loaded' AND later.project IS NOT DISTINCT FROM latest.project
      AND (latest.year IS NULL AND latest.origin = 'upload' OR later.year IS NULL AND EXISTS (
          SELECT FROM silver.batch_periods JOIN silver.periods ON periods.id = period_id
          WHERE batch_id = later.id AND periods.year = latest.year
      ))
);

-- A row lasts as long as its incident.
CREATE TABLE private.sent_alerts (
    channel text,
    kind text,
    job text,
    stage text,
    sent_at timestamptz NOT NULL,
    PRIMARY KEY (channel, kind, job, stage)
);
