-- Residents of today's comuni on 1 January of each loaded year
-- key: codice_istat, anno
-- needs: istat_popolazione.popolazione or istat_bilancio_demografico.popolazione or istat_censimento_2021.popolazione
WITH figures AS (
    SELECT codice_istat, anno, value, status, 1 AS precedence, 'istat_popolazione' AS dataset
    FROM gold.read_figures('istat_popolazione.popolazione')
    UNION ALL
    SELECT codice_istat, anno, value, status, 2, 'istat_bilancio_demografico'
    FROM gold.read_figures('istat_bilancio_demografico.popolazione')
    UNION ALL
    -- The census of 31 December is the population of the next morning.
    SELECT codice_istat, anno + 1, value, status, 3, 'istat_censimento_2021'
    FROM gold.read_figures('istat_censimento_2021.popolazione')
), chosen AS (
    SELECT * FROM figures
    WHERE (anno, precedence) IN (SELECT anno, min(precedence) FROM figures GROUP BY anno)
)
SELECT
    this.codice_istat AS codice_istat,  -- ISTAT code. Text: keep its leading zeros.
    this.anno AS anno,  -- Year
    this.value::integer AS popolazione,  -- Residents on 1 January
    this.status AS popolazione_status,  -- How popolazione was obtained, or why it is empty
    round(100 * (this.value::numeric / nullif(earlier.value::numeric, 0) - 1), 2) AS crescita_pct,  -- Growth over the year before
    CASE WHEN earlier.value IS NOT NULL THEN this.anno END AS anno_crescita,  -- The year, where it has a growth
    this.dataset AS fonte  -- The dataset that gave this year
FROM chosen AS this
-- A split is no decline.
LEFT JOIN chosen AS earlier ON (earlier.codice_istat, earlier.anno) = (this.codice_istat, this.anno - 1)
    AND (earlier.status = 'before_split') = (this.status = 'before_split')
