-- Names the keys of a spec in which some periods, as they stood after a load, differ from it.
SELECT 'level'
WHERE EXISTS (
    SELECT FROM silver.territories
    WHERE id = ANY (%(territory_ids)s::integer[]) AND type_code <> ALL (%(types)s::text[])
)
UNION ALL
SELECT 'set of dimensions'
FROM unnest(ARRAY(
    SELECT series.id
    FROM silver.series
    JOIN silver.variables ON variables.id = series.variable_id
    WHERE variables.dataset = %(dataset)s
      AND NOT (dimensions ?& %(dimensions)s::text[] AND dimensions - %(dimensions)s::text[] = '{}')
)) AS other (series_id),
LATERAL (
    SELECT FROM silver.blocks
    WHERE period_id = ANY (%(period_ids)s::integer[]) AND series_id = other.series_id
      AND opened_by <= %(load_id)s AND (closed_by IS NULL OR closed_by > %(load_id)s)
    LIMIT 1
) AS block
LIMIT 1
