-- For each tag, the chunks of each certified delivery, oldest first, and the range they count for.
WITH certification AS MATERIALIZED (
    SELECT * FROM silver.certifications WHERE dataset = %(dataset)s
), superseded AS (
    SELECT
        unnest(supersedes) AS batch_id,
        coalesce(effective_from, '1000-01-01Z') AS effective_to
    FROM certification
), delivery AS MATERIALIZED (
    SELECT batch.id, batch.acquired_at, effective_from, min(effective_to) AS effective_to
    FROM certification
    JOIN bronze.batches AS batch ON batch.id = certification.batch_id
    LEFT JOIN superseded ON superseded.batch_id = batch.id
    GROUP BY batch.id, effective_from
)
SELECT
    series.tag_id,
    array_agg(chunk.digest ORDER BY series.device, chunk.position),
    array_agg(series.device ORDER BY series.device, chunk.position),
    effective_from,
    effective_to
FROM delivery
JOIN silver.delivered_series AS series ON series.batch_id = delivery.id
CROSS JOIN unnest(series.chunks) WITH ORDINALITY AS chunk (digest, position)
GROUP BY series.tag_id, delivery.acquired_at, effective_from, effective_to
ORDER BY series.tag_id, delivery.acquired_at
