-- Notes that a stage has started. The outcome of its last attempt stands until this one ends.
INSERT INTO datastore.stage_states (job, stage, run_id, started_at)
VALUES (%(job)s, %(stage)s, %(run_id)s, now())
ON CONFLICT (job, stage) DO UPDATE SET run_id = excluded.run_id, started_at = now(), ended_at = NULL
