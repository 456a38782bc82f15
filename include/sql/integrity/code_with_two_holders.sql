-- Codes that name two territories of one type on the same day. A sound lake returns no rows.
WITH codes AS (
    SELECT
        type_code, scheme, identifier, code.valid_from,
        max(coalesce(code.valid_to, 'infinity')) OVER earlier AS taken_until
    FROM silver.territory_identifiers AS code
    JOIN silver.territories AS territory ON territory.id = code.territory_id
    WINDOW earlier AS (
        PARTITION BY type_code, scheme, identifier ORDER BY code.valid_from
        ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    )
)
SELECT type_code, scheme, identifier, valid_from FROM codes WHERE valid_from < taken_until;
