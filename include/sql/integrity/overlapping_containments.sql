-- Territories that lie in two areas of one level on the same day. A sound lake returns no rows.
-- Each edition of labour systems is a level of its own.
WITH levels AS (
    SELECT DISTINCT territory_id, CASE scheme WHEN 'istat' THEN type_code ELSE scheme END AS level
    FROM silver.territory_identifiers AS code
    JOIN silver.territories AS territory ON territory.id = code.territory_id
    WHERE type_code <> 'comune' AND scheme IN ('istat', 'sll2011', 'sll2021')
), links AS (
    SELECT
        member_id, level, valid_from,
        lag(coalesce(valid_to, 'infinity')) OVER in_order AS previous_end
    FROM silver.territory_containments
    JOIN levels ON territory_id = container_id
    WINDOW in_order AS (PARTITION BY member_id, level ORDER BY valid_from)
)
SELECT label, level, links.valid_from
FROM links
JOIN silver.territories ON id = member_id
WHERE links.valid_from < previous_end;
