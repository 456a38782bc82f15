-- Territories with no official name on some day of their life. A sound lake returns no rows.
WITH lives AS (
    SELECT territory_id, range_agg(daterange(valid_from, valid_to)) AS days
    FROM silver.territory_identifiers
    WHERE scheme = 'istat' AND (valid_to IS NULL OR valid_from < valid_to)
    GROUP BY territory_id
), named AS (
    SELECT territory_id, range_agg(daterange(valid_from, valid_to)) AS days
    FROM silver.territory_names
    WHERE name_type = 'official' AND name <> '' AND (valid_to IS NULL OR valid_from < valid_to)
    GROUP BY territory_id
)
SELECT territory_id, (lives.days - coalesce(named.days, '{}'))::text AS days
FROM lives
LEFT JOIN named USING (territory_id)
WHERE NOT coalesce(named.days, '{}') @> lives.days;
