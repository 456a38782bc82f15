-- Each check, with what fails it.
SELECT 'Every comune is in one system' AS name, 'completeness' AS metric, ARRAY(
    SELECT denominazione_full FROM gold.comuni_anagrafica LEFT JOIN gold.dls_attractors USING (codice_istat)
    WHERE cluster_id IS NULL ORDER BY 1
) AS faults
UNION ALL
SELECT 'Every system is headed by one of its centres', 'consistency', ARRAY(
    SELECT codice_slo FROM gold.dls_attractors GROUP BY codice_slo
    HAVING NOT bool_or(codice_istat::integer = cluster_id AND centre_level IS NOT NULL) ORDER BY 1
)
