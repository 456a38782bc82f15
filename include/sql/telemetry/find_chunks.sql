-- Which of these chunks are stored already.
SELECT tag_id, digest
FROM unnest(%(tags)s::integer[], %(digests)s::uuid[]) AS wanted (tag_id, digest)
CROSS JOIN LATERAL (
    -- The limit holds the planner to the index, however small it believes the table to be.
    SELECT FROM silver.sample_chunks AS chunk
    WHERE chunk.tag_id = wanted.tag_id AND chunk.digest = wanted.digest
    LIMIT 1
) AS stored
