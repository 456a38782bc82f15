-- A few rows of the first and last year, for comuni whose figures mergers and splits touched.
WITH ranked AS (
    SELECT
        codice_istat,
        row_number() OVER (PARTITION BY contribuenti_status ORDER BY codice_istat) AS place
    FROM gold.mef_irpef
    WHERE anno = (SELECT min(anno) FROM gold.mef_irpef)
)
SELECT
    codice_istat, denominazione, anno, contribuenti,
    round(reddito_medio::numeric) AS reddito_medio, contribuenti_status AS status
FROM gold.mef_irpef
WHERE codice_istat IN (SELECT codice_istat FROM ranked WHERE place = 1)
  AND anno IN ((SELECT min(anno) FROM gold.mef_irpef), (SELECT max(anno) FROM gold.mef_irpef))
ORDER BY codice_istat, anno;
