-- The checks of the last evaluation of each year's latest edition, and of gold, by outcome.
WITH results AS (
    SELECT dataset, outcome, rank() OVER (PARTITION BY dataset, batch_id ORDER BY checked_at DESC) AS age
    FROM quality.check_results
    WHERE batch_id IS NULL OR batch_id IN (SELECT id FROM datastore.standing_batches)
)
SELECT dataset, outcome, count(*) FROM results WHERE age = 1 GROUP BY dataset, outcome
