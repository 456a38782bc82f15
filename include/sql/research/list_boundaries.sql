-- The comuni that have a boundary, for each date that has any.
SELECT boundary.reference_date, array_agg(boundary.territory_id)
FROM silver.territory_boundaries AS boundary
JOIN silver.territories AS territory ON territory.id = boundary.territory_id
WHERE territory.type_code = 'comune'
GROUP BY boundary.reference_date
