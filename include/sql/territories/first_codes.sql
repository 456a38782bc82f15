-- What tells the territories of the given types apart from one build to the next: the first code
-- of each, and its turn among the territories that started with that code.
WITH first_codes AS (
    SELECT DISTINCT ON (territory.id)
        territory.id, territory.type_code, code.scheme, code.identifier, code.valid_from
    FROM silver.territories AS territory
    JOIN silver.territory_identifiers AS code ON code.territory_id = territory.id
    WHERE territory.type_code = ANY(%s) AND code.scheme IN ('istat', 'sll2011', 'sll2021')
    ORDER BY territory.id, code.valid_from
)
SELECT id, type_code, scheme, identifier,
    row_number() OVER (PARTITION BY type_code, scheme, identifier ORDER BY valid_from)
FROM first_codes;
