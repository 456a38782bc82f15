-- The blocks of some periods and series that were current just after a load. Ids and numbers come
-- in their binary form less its header, which the client maps to an array without a loop.
SELECT
    period_id,
    series_id,
    opened_by,
    coalesce(mark::text, 'observed'),
    substring(array_send(territory_ids) FROM 21),
    substring(array_send(numbers) FROM 21),
    texts
FROM silver.blocks
WHERE period_id = ANY (%(period_ids)s::integer[])
  AND series_id = ANY (%(series_ids)s::integer[])
  AND opened_by <= %(load_id)s
  AND (closed_by IS NULL OR closed_by > %(load_id)s)
