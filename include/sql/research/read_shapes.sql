-- The shape of each area, as WKB, from the boundaries that its comuni have on one date.
SELECT member.area_id,
       ST_AsBinary(ST_Multi(CASE WHEN count(*) = 1 THEN (array_agg(boundary.geometry))[1]
                                 ELSE ST_UnaryUnion(ST_Collect(boundary.geometry)) END))
FROM unnest(%(comuni)s::integer[], %(areas)s::integer[]) AS member (territory_id, area_id)
JOIN silver.territory_boundaries AS boundary USING (territory_id)
WHERE boundary.reference_date = %(day)s
GROUP BY member.area_id
