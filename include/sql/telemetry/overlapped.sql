-- For each tag of a delivery, the chunks of each earlier one that it overlaps, oldest first.
SELECT earlier.tag_id, array_agg(digest), array_agg(earlier.device)
FROM bronze.batches AS batch
JOIN silver.delivered_series AS own ON own.batch_id = batch.id
JOIN silver.delivered_series AS earlier
    ON earlier.tag_id = own.tag_id AND earlier.first_at <= own.last_at AND earlier.last_at >= own.first_at
JOIN bronze.batches AS other ON other.id = earlier.batch_id
CROSS JOIN unnest(earlier.chunks) AS digest
WHERE batch.id = %s AND other.acquired_at < batch.acquired_at AND other.status <> 'retracted'
GROUP BY earlier.tag_id, other.acquired_at
ORDER BY earlier.tag_id, other.acquired_at
