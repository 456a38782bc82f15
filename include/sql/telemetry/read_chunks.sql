-- These chunks, with their arrays in binary form.
SELECT tag_id, digest, array_send(instants), array_send(numbers), array_send(flags)
FROM unnest(%(tags)s::integer[], %(digests)s::uuid[]) AS wanted (tag_id, digest)
CROSS JOIN LATERAL (
    -- The limit holds the planner to the index, however small it believes the table to be.
    SELECT instants, numbers, flags FROM silver.sample_chunks AS chunk
    WHERE chunk.tag_id = wanted.tag_id AND chunk.digest = wanted.digest
    LIMIT 1
) AS stored
