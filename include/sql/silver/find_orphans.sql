-- A dataset's current periods, each with its batch, that no good batch contains any more, or whose
-- batch was retracted or gave them up while the edition before it no longer loads.
SELECT edition.period_id, edition.batch_id
FROM silver.editions AS edition
JOIN bronze.batches AS holder ON holder.id = edition.batch_id
-- LIMIT keeps this a look-up: a first load has no statistics, and a join could be quadratic.
LEFT JOIN LATERAL (
    SELECT batch_id FROM silver.latest_good_batches WHERE period_id = edition.period_id LIMIT 1
) AS good ON true
LEFT JOIN bronze.batches AS heir ON heir.id = good.batch_id
WHERE holder.dataset = %(dataset)s AND edition.closed_by IS NULL
  AND (heir.id IS NULL OR (heir.id <> holder.id AND heir.status = 'failed'))
