-- Territories with two codes of one scheme on the same day. A sound lake returns no rows.
-- NUTS is left out: Trento and Bolzano each have a code at two of its levels.
WITH codes AS (
    SELECT
        territory_id, scheme, identifier, valid_from,
        lag(coalesce(valid_to, 'infinity')) OVER in_order AS previous_end
    FROM silver.territory_identifiers
    WHERE scheme <> 'nuts'
    WINDOW in_order AS (PARTITION BY territory_id, scheme ORDER BY valid_from)
)
SELECT label, scheme, identifier, codes.valid_from
FROM codes
JOIN silver.territories ON id = territory_id
WHERE codes.valid_from < previous_end;
