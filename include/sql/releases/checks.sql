-- The last evaluation of each of these batches, and of their datasets' gold.
WITH ranked AS (
    SELECT *, rank() OVER (PARTITION BY dataset, batch_id ORDER BY checked_at DESC) AS recency
    FROM quality.check_results
    WHERE dataset = ANY (%(datasets)s) AND (batch_id IS NULL OR batch_id = ANY (%(batches)s))
)
SELECT concat_ws(' ', ranked.dataset, batch.year), name, outcome, detail
FROM ranked
LEFT JOIN bronze.batches AS batch ON batch.id = ranked.batch_id
WHERE recency = 1
ORDER BY ranked.id
