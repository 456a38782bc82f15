-- Territories that have no identifier at all. A sound lake returns no rows.
SELECT type_code, label
FROM silver.territories AS territory
WHERE NOT EXISTS (SELECT FROM silver.territory_identifiers WHERE territory_id = territory.id);
