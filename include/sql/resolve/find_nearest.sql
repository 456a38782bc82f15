-- For each point, by position: the nearest comune of one edition of boundaries, if within reach.
SELECT point.position - 1 AS position, nearest.territory_id
FROM unnest(%(longitudes)s::float8[], %(latitudes)s::float8[])
    WITH ORDINALITY AS point (longitude, latitude, position)
CROSS JOIN LATERAL ST_Point(point.longitude, point.latitude, 4326) AS place
CROSS JOIN LATERAL (
    SELECT territory_id
    FROM silver.territory_boundaries
    JOIN silver.territories ON id = territory_id AND type_code = 'comune'
    WHERE reference_date = %(reference_date)s
      -- The box lets the index serve: in Italy a degree is never under 70 km.
      AND geometry && ST_Expand(place, %(reach_m)s::float8 / 70000)
      AND ST_DWithin(geometry::geography, place::geography, %(reach_m)s::float8)
    ORDER BY ST_Distance(geometry::geography, place::geography), territory_id
    LIMIT 1
) AS nearest;
