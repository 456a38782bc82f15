-- The area of each comune's boundary, in km2, for each date that has boundaries.
SELECT boundary.reference_date, array_agg(boundary.territory_id),
       array_agg(ST_Area(boundary.geometry::geography, false) / 1e6)
FROM silver.territory_boundaries AS boundary
JOIN silver.territories AS territory ON territory.id = boundary.territory_id
WHERE territory.type_code = 'comune'
GROUP BY boundary.reference_date
ORDER BY boundary.reference_date
