-- Sends back to the start, and returns, the batches of a dataset that need processing.
WITH batch AS (
    SELECT
        *,
        fingerprint IS DISTINCT FROM %(fingerprint)s AS is_stale,
        -- A failed upload does not hide what came before it.
        NOT EXISTS (
            SELECT FROM bronze.batches AS later
            WHERE later.dataset = batches.dataset
              AND later.year IS NOT DISTINCT FROM batches.year
              AND (later.acquired_at, later.id) > (batches.acquired_at, batches.id)
              AND later.status <> 'retracted'
              AND (later.status <> 'failed' OR later.origin = batches.origin)
        ) AS is_latest
    FROM bronze.batches
    WHERE dataset = %(dataset)s AND status <> 'retracted'
), wanted AS (
    -- The batches that should supply some period, and whether they do.
    SELECT good.batch_id, bool_and(edition.batch_id IS NOT DISTINCT FROM good.batch_id) AS is_in_silver
    FROM silver.latest_good_batches AS good
    LEFT JOIN silver.editions AS edition ON edition.period_id = good.period_id AND edition.closed_by IS NULL
    WHERE good.dataset = %(dataset)s
    GROUP BY good.batch_id
)
UPDATE bronze.batches
SET status = 'downloaded', fingerprint = %(fingerprint)s, failed_stage = NULL, error_message = NULL
FROM batch
LEFT JOIN wanted ON wanted.batch_id = batch.id
WHERE batches.id = batch.id
  AND (%(year)s::integer IS NULL OR batch.year = %(year)s OR batch.year IS NULL)
  AND CASE
      WHEN batch.status IN ('downloaded', 'parsed', 'checked') THEN true
      -- A run with --file answers for that file alone.
      WHEN %(uploads)s::text[] <> '{}' THEN
          batch.is_latest AND (batch.is_stale OR batch.status = 'failed')
          AND ARRAY(SELECT jsonb_array_elements(batch.files) ->> 'sha256') <@ %(uploads)s::text[]
      WHEN wanted.batch_id IS NOT NULL THEN
          batch.is_stale OR %(replay)s OR batch.status = 'failed' OR NOT wanted.is_in_silver
      WHEN %(is_offline)s THEN false
      -- A source's bad edition fails every run until it is replaced. A bad upload fails once.
      ELSE batch.status = 'failed' AND batch.is_latest AND (batch.origin = 'source' OR batch.is_stale)
  END
RETURNING batches.id
