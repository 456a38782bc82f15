-- A project's tags in gold, each with its first and last instant.
SELECT tag.name, tag.label, tag.unit, min(chunk.first_at), max(chunk.last_at)
FROM silver.tags AS tag
JOIN silver.sample_chunks AS chunk ON chunk.tag_id = tag.id AND chunk.digest = ANY (tag.gold_chunks)
WHERE tag.dataset = %s AND tag.project = %s
GROUP BY tag.id
ORDER BY tag.name
