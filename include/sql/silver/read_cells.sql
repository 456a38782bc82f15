-- The cells of some periods and series that were current just after a load. Each column of a
-- series comes as one binary string, which the client maps to an array without a loop.
SELECT
    period_id,
    series_id,
    string_agg(int4send(territory_id), ''),
    string_agg(float8send(coalesce(number, 'NaN')), ''),
    array_agg(territory_id) FILTER (WHERE mark IS NOT NULL OR text IS NOT NULL),
    array_agg(mark::text) FILTER (WHERE mark IS NOT NULL OR text IS NOT NULL),
    array_agg(text) FILTER (WHERE mark IS NOT NULL OR text IS NOT NULL)
FROM silver.cells
WHERE period_id = ANY (%(period_ids)s::integer[])
  AND series_id = ANY (%(series_ids)s::integer[])
  AND opened_by <= %(load_id)s
  AND (closed_by IS NULL OR closed_by > %(load_id)s)
GROUP BY period_id, series_id
