-- Comuni that lie in no living province on some day of their life; likewise provinces and regions,
-- and regions and the nation. A sound lake returns no rows.
WITH lives AS (
    SELECT territory_id, range_agg(daterange(valid_from, valid_to)) AS days
    FROM silver.territory_identifiers
    WHERE scheme = 'istat' AND (valid_to IS NULL OR valid_from < valid_to)
    GROUP BY territory_id
), parent_types (member_type, parent_type) AS (
    VALUES ('comune', 'provincia'), ('provincia', 'regione'), ('regione', 'nazione')
), contained AS (
    SELECT
        link.member_id, parent.type_code AS parent_type,
        range_agg(datemultirange(daterange(link.valid_from, link.valid_to)) * lives.days) AS days
    FROM silver.territory_containments AS link
    JOIN silver.territories AS parent ON parent.id = link.container_id
    JOIN lives ON lives.territory_id = link.container_id
    WHERE link.valid_to IS NULL OR link.valid_from < link.valid_to
    GROUP BY link.member_id, parent.type_code
)
SELECT member.label, parent_types.parent_type, (lives.days - coalesce(contained.days, '{}'))::text
FROM silver.territories AS member
JOIN parent_types ON member_type = member.type_code
JOIN lives ON lives.territory_id = member.id
LEFT JOIN contained
    ON contained.member_id = member.id AND contained.parent_type = parent_types.parent_type
WHERE NOT coalesce(contained.days, '{}') @> lives.days;
