-- A dataset's editions, newest first, with the periods that each now supplies.
SELECT
    batch.*,
    count(*) OVER () AS edition_count,
    ARRAY(
        SELECT label FROM silver.editions JOIN silver.periods ON periods.id = period_id
        WHERE batch_id = batch.id AND closed_by IS NULL ORDER BY start_date
    ) AS periods,
    EXISTS (SELECT FROM silver.certifications WHERE batch_id = batch.id) AS is_certified
FROM bronze.batches AS batch
WHERE dataset = %(dataset)s
ORDER BY acquired_at DESC, id DESC
LIMIT %(limit)s
