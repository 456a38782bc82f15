-- Today's comuni, with their province, region and boundary
-- key: codice_istat
-- index: geometria
WITH RECURSIVE facts (id, kind, value) AS (
    SELECT id, 'type', type_code FROM silver.territories
    UNION ALL
    SELECT territory_id, scheme, identifier FROM silver.territory_identifiers
    WHERE scheme IN ('istat', 'sigla') AND daterange(valid_from, valid_to) @> current_date
    UNION ALL
    SELECT territory_id, 'name', name FROM silver.territory_names
    WHERE name_type = 'official' AND daterange(valid_from, valid_to) @> current_date
    UNION ALL
    SELECT member_id, 'container', container_id::text
    FROM silver.territory_containments AS link
    JOIN silver.territories AS container ON container.id = container_id
    WHERE type_code IN ('provincia', 'regione') AND daterange(link.valid_from, link.valid_to) @> current_date
), places AS (
    -- Grouped, not joined: the planner takes a test on dates to leave a few rows, and would loop.
    SELECT
        id,
        max(value) FILTER (WHERE kind = 'type') AS type_code,
        max(value) FILTER (WHERE kind = 'istat') AS identifier,
        max(value) FILTER (WHERE kind = 'sigla') AS plate,
        max(value) FILTER (WHERE kind = 'name') AS name,
        max(value) FILTER (WHERE kind = 'container')::integer AS container_id
    FROM facts
    GROUP BY id
    HAVING bool_or(kind = 'istat')
), drawn AS (
    SELECT territory_id, max(reference_date) AS reference_date FROM silver.territory_boundaries
    WHERE reference_date <= current_date
    GROUP BY territory_id
), parts (territory_id, part_id, is_donor) AS (
    -- A boundary lacks whatever has merged into it since. One never drawn borrows its donors'.
    SELECT id, id, false FROM places WHERE type_code = 'comune'
    UNION
    SELECT parts.territory_id, predecessor_id, is_donor OR relationship_type = 'split'
    FROM parts
    JOIN silver.territory_relationships ON successor_id = part_id AND event_date <= current_date
    LEFT JOIN drawn ON drawn.territory_id = part_id
    WHERE relationship_type <> 'transfer'
      AND (reference_date IS NULL OR relationship_type <> 'split' AND event_date > reference_date)
), shapes AS MATERIALIZED (
    SELECT
        parts.territory_id,
        CASE WHEN count(*) = 1 THEN (array_agg(boundary.geometry))[1]
             ELSE ST_Multi(ST_UnaryUnion(ST_Collect(boundary.geometry ORDER BY part_id))) END AS shape,
        CASE WHEN bool_or(is_donor) THEN 'before_split'
             WHEN bool_or(part_id <> parts.territory_id) THEN 'merged' ELSE 'observed' END AS status
    FROM parts
    JOIN drawn ON drawn.territory_id = part_id
    JOIN silver.territory_boundaries AS boundary
        ON (boundary.territory_id, boundary.reference_date) = (part_id, drawn.reference_date)
    GROUP BY parts.territory_id
)
SELECT
    comune.identifier::varchar(6) AS codice_istat,  -- ISTAT code. Text: keep its leading zeros.
    comune.name AS denominazione,  -- Official name
    comune.name || coalesce(' (' || province.plate || ')', '') AS denominazione_full,  -- Name, with the province's abbreviation
    region.identifier AS codice_regione,  -- ISTAT code of the region
    region.name AS denominazione_regione,  -- Name of the region
    province.identifier AS codice_provincia,  -- ISTAT code of the province
    province.name AS denominazione_provincia,  -- Name of the province
    province.plate AS sigla_provincia,  -- Abbreviation of the province
    shape::geometry(MultiPolygon, 4326) AS geometria,  -- Simplified boundary
    shapes.status AS geometria_status,  -- observed; merged, the union of its predecessors; or before_split, that of its donors
    ST_Centroid(shape)::geometry(Point, 4326) AS centroide,  -- Centroid of the boundary
    comune.id AS territory_id  -- Its id in silver
FROM places AS comune
JOIN places AS province ON province.id = comune.container_id
JOIN places AS region ON region.id = province.container_id
LEFT JOIN shapes ON shapes.territory_id = comune.id
WHERE comune.type_code = 'comune'
ORDER BY comune.identifier
