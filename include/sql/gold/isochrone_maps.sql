-- What lies within 60 minutes' drive of each comune. It follows borders, not roads.
-- key: codice_istat
-- index: isochrone_60min
-- needs: comuni_anagrafica.geometria_status
-- needs: istat_classificazioni_comuni.zona_altimetrica
-- reads: istat_classificazioni_comuni.altitudine_m, istat_matrice_distanze.tempi, comuni_popolazione.popolazione
SELECT
    comune.codice_istat AS codice_istat,  -- ISTAT code. Text: keep its leading zeros.
    comune.denominazione AS denominazione,  -- Official name
    ST_Multi(isochrone)::geometry(MultiPolygon, 4326) AS isochrone_60min,  -- Union of the comuni within 60 minutes
    reachable AS comuni_raggiungibili_60min,  -- Their ISTAT codes, its own included
    population AS popolazione_raggiungibile_60min,  -- Their residents, in the latest loaded year
    time_source AS travel_time_source  -- matrix, estimate, or mixed where the matrix lacks a comune in reach
FROM private.computed_isochrones
JOIN gold.comuni_anagrafica AS comune USING (codice_istat)
ORDER BY comune.codice_istat
