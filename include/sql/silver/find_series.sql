-- Each variable's series ids, in the order of the given combinations of dimensions.
SELECT variable.name, array_agg(series.id ORDER BY wanted.position)
FROM silver.variables AS variable
CROSS JOIN jsonb_array_elements(%(combinations)s) WITH ORDINALITY AS wanted (dimensions, position)
JOIN silver.series ON series.variable_id = variable.id AND series.dimensions = wanted.dimensions
WHERE variable.dataset = %(dataset)s AND variable.name = ANY (%(names)s)
GROUP BY variable.name
