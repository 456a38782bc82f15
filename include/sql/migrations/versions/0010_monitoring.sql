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

-- A row lasts as long as its incident.
CREATE TABLE private.sent_alerts (
    channel text,
    kind text,
    job text,
    stage text,
    sent_at timestamptz NOT NULL,
    PRIMARY KEY (channel, kind, job, stage)
);
