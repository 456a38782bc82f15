-- Comuni that end with nobody to take their figures on that day. A sound lake returns no rows.
WITH codes AS (
    SELECT territory_id, label, identifier, code.valid_from, code.valid_to
    FROM silver.territory_identifiers AS code
    JOIN silver.territories AS territory ON territory.id = code.territory_id
    WHERE scheme = 'istat' AND type_code = 'comune'
), heirs AS (
    SELECT territory_id, valid_from AS on_date FROM codes  -- itself, under a new code
    UNION ALL
    SELECT predecessor_id, event_date
    FROM silver.territory_relationships
    JOIN codes ON territory_id = successor_id
    WHERE relationship_type IN ('merger', 'incorporation')
      AND valid_from <= event_date AND event_date < coalesce(valid_to, 'infinity')
)
SELECT label, identifier, valid_to
FROM codes
WHERE valid_to IS NOT NULL AND NOT EXISTS (
    SELECT FROM heirs WHERE heirs.territory_id = codes.territory_id AND on_date = codes.valid_to
);
