-- Removes all that is said about the territories of the given types, but not the territories.
-- A link from a comune to an area of another type belongs to that area, and stays.
WITH owned AS (
    SELECT id FROM silver.territories WHERE type_code = ANY(%(types)s)
), identifiers AS (
    DELETE FROM silver.territory_identifiers WHERE territory_id IN (SELECT id FROM owned)
), names AS (
    DELETE FROM silver.territory_names WHERE territory_id IN (SELECT id FROM owned)
), containments AS (
    DELETE FROM silver.territory_containments
    WHERE container_id IN (SELECT id FROM owned) AND member_id IN (SELECT id FROM owned)
), relationships AS (
    DELETE FROM silver.territory_relationships WHERE successor_id IN (SELECT id FROM owned)
)
DELETE FROM silver.territory_boundaries WHERE territory_id IN (SELECT id FROM owned);
