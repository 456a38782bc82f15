-- Adds the series that a batch needs. Unlike ON CONFLICT, MERGE spends no id on a known one.
MERGE INTO silver.series
USING (
    SELECT variable.id AS variable_id, dimensions, dimensions = %(totals)s AS is_total
    FROM silver.variables AS variable, jsonb_array_elements(%(combinations)s) AS dimensions
    WHERE variable.dataset = %(dataset)s AND variable.name = ANY (%(names)s)
    ORDER BY variable.id
) AS wanted
ON series.variable_id = wanted.variable_id AND series.dimensions = wanted.dimensions
WHEN MATCHED AND series.is_total <> wanted.is_total THEN UPDATE SET is_total = wanted.is_total
WHEN NOT MATCHED THEN
    INSERT (variable_id, dimensions, is_total)
    VALUES (wanted.variable_id, wanted.dimensions, wanted.is_total)
