-- How each dataset stands in bronze and silver.
WITH standing AS (
    TABLE datastore.standing_batches
), editions AS (
    SELECT
        dataset,
        max(acquired_at) AS acquired_at,
        bool_and(status = 'loaded') AS is_validated,
        array_agg(error_message ORDER BY year) FILTER (WHERE status = 'failed') AS errors,
        min(id) FILTER (WHERE status = 'failed') AS failed_batch_id
    FROM standing
    GROUP BY dataset
), stages AS (
    -- Faults that are no edition's, such as those of a download or of gold.
    SELECT job AS dataset, array_agg(error_message ORDER BY started_at) AS stage_errors
    FROM datastore.stage_states
    WHERE error_message IS NOT NULL AND NOT EXISTS (
        SELECT FROM standing WHERE dataset = job AND status = 'failed' AND failed_stage = stage
    )
    GROUP BY job
), coverage AS (
    SELECT DISTINCT ON (dataset)
        dataset, trunc(100.0 * covered_count / nullif(expected_count, 0), 1)::float8 AS coverage_pct
    FROM silver.periods JOIN silver.editions ON period_id = id AND closed_by IS NULL
    ORDER BY dataset, end_date DESC, start_date
), changes AS (
    SELECT dataset, max(loaded_at) > coalesce((
        SELECT max((release ->> 'frozen_at')::timestamptz) FROM datastore.decisions
        WHERE decisions.dataset = batches.dataset
    ), '-infinity') AS has_unreviewed_figures
    FROM silver.loads JOIN bronze.batches ON batches.id = batch_id
    WHERE values_opened + values_closed > 0
    GROUP BY dataset
), faults AS (
    SELECT dataset, array_agg(catalog || ': ' || message) AS catalog_faults
    FROM quality.catalog_faults
    GROUP BY dataset
), uncertified AS (
    SELECT dataset, count(*) AS uncertified_count
    FROM bronze.batches
    WHERE project IS NOT NULL AND status = 'loaded'
      AND id NOT IN (SELECT batch_id FROM bronze.delivery_decisions)
    GROUP BY dataset
)
SELECT
    dataset, acquired_at, is_validated, errors, failed_batch_id, stage_errors,
    coverage_pct, has_unreviewed_figures, catalog_faults, uncertified_count
FROM editions
FULL JOIN stages USING (dataset)
LEFT JOIN coverage USING (dataset)
LEFT JOIN changes USING (dataset)
LEFT JOIN faults USING (dataset)
LEFT JOIN uncertified USING (dataset)
