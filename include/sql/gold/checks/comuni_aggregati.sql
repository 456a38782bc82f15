-- Each check, with what fails it.
WITH heirs AS (
    TABLE silver.heirs
), drawn_regions AS (
    SELECT DISTINCT ON (identifier) identifier AS codice_regione, ST_Area(geometry) AS area
    FROM silver.territory_boundaries
    JOIN silver.territory_identifiers USING (territory_id)
    WHERE scheme = 'istat' AND length(identifier) = 2
    ORDER BY identifier, reference_date DESC
), edition AS (
    SELECT period_id, series_id
    FROM silver.weight_editions
    JOIN (
        SELECT anno, fonte FROM gold.comuni_popolazione WHERE popolazione IS NOT NULL ORDER BY anno DESC LIMIT 1
    ) AS latest ON attribute = fonte || '.popolazione' AND extract(year FROM reference_date + 1) = anno
    WHERE closed_by IS NULL
), published AS (
    -- From silver, without the reconciliation that gold went through.
    SELECT comune.codice_provincia, sum(number) AS popolazione
    FROM silver.cells
    JOIN heirs USING (territory_id)
    JOIN gold.comuni_anagrafica AS comune ON comune.territory_id = heir_id
    WHERE period_id = (SELECT period_id FROM edition) AND series_id = (SELECT series_id FROM edition)
      AND closed_by IS NULL
    GROUP BY comune.codice_provincia
)
SELECT 'One row for each comune' AS name, 'completeness' AS metric, ARRAY(
    SELECT codice_istat::text FROM heirs FULL JOIN gold.comuni_aggregati AS mart USING (codice_istat)
    WHERE heir_id IS NULL OR mart.codice_istat IS NULL ORDER BY 1
) AS faults
UNION ALL
SELECT 'Every comune has a valid boundary', 'validity', ARRAY(
    SELECT denominazione_full FROM gold.comuni_aggregati
    WHERE geometria IS NULL OR ST_IsEmpty(geometria) OR NOT ST_IsValid(geometria, 0) ORDER BY 1
)
UNION ALL
SELECT 'The comuni cover 97% of each region', 'completeness', ARRAY(
    SELECT denominazione_regione FROM gold.comuni_aggregati JOIN drawn_regions USING (codice_regione)
    GROUP BY denominazione_regione, area HAVING sum(ST_Area(geometria)) < 0.97 * area ORDER BY 1
)
UNION ALL
SELECT 'Each province has the population that was published for it', 'consistency', ARRAY(
    SELECT denominazione_provincia FROM gold.comuni_aggregati AS mart JOIN published USING (codice_provincia)
    GROUP BY denominazione_provincia, published.popolazione
    -- An empty cell withholds its predecessors' residents.
    HAVING sum(mart.popolazione) > published.popolazione
        OR sum(mart.popolazione) < published.popolazione AND every(mart.popolazione IS NOT NULL)
    ORDER BY 1
)
