-- Each comune's level, scores and homogeneous local system. Labels and scores are mapslake's own.
-- key: codice_istat
-- index: attractor_level, cluster_id
-- needs: comuni_anagrafica.geometria_status
-- needs: comuni_popolazione.popolazione
-- needs: istat_classificazioni_comuni.zona_altimetrica
-- needs: dpcoe_aree_interne.classe or istat_aree_interne.classe
-- reads: istat_classificazioni_comuni.altitudine_m, istat_matrice_distanze.tempi
-- It also needs each of the `services` in include/dls.yaml, and reads that file's `scores`.
SELECT
    comune.codice_istat AS codice_istat,  -- ISTAT code. Text: keep its leading zeros.
    comune.denominazione AS denominazione,  -- Official name
    label AS attractor_level,  -- metropolitan, urban, semi-urban or rural: mapslake's own labels
    level AS centre_level,  -- From 1 to 6, by the rules of the MAPS project. Empty if it is no centre.
    total::numeric(5, 2) AS attractor_score,  -- Weighted mean of the four scores that are known, 0 to 100
    health::numeric(5, 2) AS servizi_sanitari_score,  -- Health, 0 to 100
    education::numeric(5, 2) AS servizi_educativi_score,  -- Education, 0 to 100
    commerce::numeric(5, 2) AS servizi_commerciali_score,  -- Commerce, 0 to 100
    transport::numeric(5, 2) AS servizi_trasporti_score,  -- Transport, 0 to 100
    unknown AS missing_sources,  -- The variables of the method that have no figure for this comune
    reach.isochrone_60min AS isochrone_60min,  -- Union of the comuni within 60 minutes
    reach.comuni_raggiungibili_60min AS comuni_raggiungibili_60min,  -- Their ISTAT codes, its own included
    reach.popolazione_raggiungibile_60min AS popolazione_raggiungibile_60min,  -- Their residents
    head::integer AS cluster_id,  -- Its local system: the ISTAT code of the system's head, as a number
    'SLO' || head AS codice_slo,  -- The system's code in silver and in extracts
    seat.denominazione AS denominazione_slo,  -- Name of the system's head
    ST_Centroid(ST_Collect(comune.centroide) OVER systems)::geometry(Point, 4326) AS cluster_centroid,  -- Mean of the centroids of the system's comuni
    centre AS codice_centro,  -- ISTAT code of the centre that it reaches soonest
    minutes::numeric(5, 1) AS minuti_al_centro,  -- The drive to it. Empty across the sea.
    is_distant AS is_distant,  -- No centre is within 60 minutes' drive
    time_source AS travel_time_source,  -- Where minuti_al_centro comes from: matrix or estimate
    now() AS calculation_date  -- When the table was built
FROM private.computed_attractors AS computed
JOIN gold.comuni_anagrafica AS comune USING (codice_istat)
JOIN gold.comuni_anagrafica AS seat ON seat.codice_istat = head
LEFT JOIN gold.isochrone_maps AS reach ON reach.codice_istat = comune.codice_istat
WINDOW systems AS (
    PARTITION BY head ORDER BY comune.codice_istat ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING
)
