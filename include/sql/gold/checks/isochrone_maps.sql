-- Each check, with what fails it.
SELECT 'Every comune has an isochrone, and is in it' AS name, 'completeness' AS metric, ARRAY(
    SELECT denominazione_full FROM gold.comuni_anagrafica LEFT JOIN gold.isochrone_maps USING (codice_istat)
    WHERE (codice_istat = ANY (comuni_raggiungibili_60min) AND NOT ST_IsEmpty(isochrone_60min)) IS NOT TRUE
    ORDER BY 1
) AS faults
