-- The gold chunks of one tag that touch a range of time, in order and in binary form.
SELECT array_send(instants), array_send(numbers), array_send(flags)
FROM (
    SELECT instants, numbers, flags
    FROM silver.tags AS tag
    JOIN silver.sample_chunks AS chunk ON chunk.tag_id = tag.id AND chunk.digest = ANY (tag.gold_chunks)
    WHERE tag.dataset = %(dataset)s AND tag.project = %(project)s AND tag.name = %(tag)s
      AND chunk.last_at >= coalesce(%(start)s::timestamptz, '-infinity')
      AND chunk.first_at <= coalesce(%(end)s::timestamptz, 'infinity')
    ORDER BY chunk.first_at
) AS chunk
