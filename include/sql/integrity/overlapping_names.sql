-- Territories with two official names on the same day. A sound lake returns no rows.
WITH names AS (
    SELECT name, valid_from, lag(coalesce(valid_to, 'infinity')) OVER in_order AS previous_end
    FROM silver.territory_names
    WHERE name_type = 'official'
    WINDOW in_order AS (PARTITION BY territory_id ORDER BY valid_from)
)
SELECT name, valid_from FROM names WHERE valid_from < previous_end;
