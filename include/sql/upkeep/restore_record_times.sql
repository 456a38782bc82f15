-- Dates the loads that a rebuild has just made as the originals were: when their batch was
-- accepted or, for one that brings an edition back, at the retraction that called for it.
UPDATE silver.loads AS load
SET loaded_at = greatest(
    batch.accepted_at,
    (SELECT max(retracted_at) FROM bronze.batches WHERE dataset = %(dataset)s)
)
FROM bronze.batches AS batch
WHERE batch.id = load.batch_id AND batch.dataset = %(dataset)s AND load.loaded_at >= %(started_at)s
