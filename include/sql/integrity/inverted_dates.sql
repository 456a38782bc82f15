-- Rows that end on or before the day on which they start. A sound lake returns no rows.
WITH dated AS (
    SELECT 'territories' AS table_name, id AS territory_id, valid_from, valid_to
    FROM silver.territories
    UNION ALL
    SELECT 'territory_identifiers', territory_id, valid_from, valid_to
    FROM silver.territory_identifiers
    UNION ALL
    SELECT 'territory_names', territory_id, valid_from, valid_to FROM silver.territory_names
    UNION ALL
    SELECT 'territory_containments', member_id, valid_from, valid_to
    FROM silver.territory_containments
)
SELECT table_name, label, dated.valid_from, dated.valid_to
FROM dated
JOIN silver.territories ON id = territory_id
WHERE dated.valid_to <= dated.valid_from;
