-- Territories whose first or last day is not that of their ISTAT codes, such as one that is in
-- force but has an end. A sound lake returns no rows.
WITH coded AS (
    SELECT territory_id, min(valid_from) AS first_day, max(coalesce(valid_to, 'infinity')) AS end_day
    FROM silver.territory_identifiers
    WHERE scheme = 'istat'
    GROUP BY territory_id
)
SELECT label, valid_from, valid_to
FROM silver.territories
JOIN coded ON territory_id = id
WHERE (valid_from, coalesce(valid_to, 'infinity')) <> (first_day, end_day);
