-- Removes a dataset's chunks that neither a delivery nor gold uses any more.
WITH tag AS (
    SELECT id, gold_chunks FROM silver.tags WHERE dataset = %(dataset)s
), unused AS (
    SELECT tag_id, digest FROM silver.sample_chunks JOIN tag ON tag.id = tag_id
    EXCEPT SELECT id, unnest(gold_chunks) FROM tag
    EXCEPT SELECT tag_id, unnest(chunks) FROM silver.delivered_series JOIN tag ON tag.id = tag_id
)
DELETE FROM silver.sample_chunks WHERE (tag_id, digest) IN (TABLE unused)
