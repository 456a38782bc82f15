-- One row for each of today's comuni: people, land, services and local system
-- key: codice_istat
-- index: geometria, centroide, isochrone_60min, codice_regione, codice_provincia, attractor_level, ato_gas_id
-- needs: comuni_anagrafica.geometria_status
WITH attributes AS MATERIALIZED (
    SELECT
        comune.codice_istat AS codice_istat,  -- ISTAT code. Text: keep its leading zeros.
        comune.denominazione AS denominazione,  -- Official name
        comune.denominazione_full AS denominazione_full,  -- Name, with the province's abbreviation
        comune.codice_regione AS codice_regione,  -- ISTAT code of the region
        comune.denominazione_regione AS denominazione_regione,  -- Name of the region
        comune.codice_provincia AS codice_provincia,  -- ISTAT code of the province
        comune.denominazione_provincia AS denominazione_provincia,  -- Name of the province
        comune.sigla_provincia AS sigla_provincia,  -- Abbreviation of the province
        {comuni_popolazione.popolazione}::integer AS popolazione,  -- Residents on 1 January of anno_popolazione
        {comuni_popolazione.anno}::integer AS anno_popolazione,  -- The latest loaded year of population
        {comuni_popolazione.popolazione@YYYY}::integer AS popolazione_YYYY,  -- Residents on 1 January
        {comuni_popolazione.popolazione@2024}::integer AS popolazione_2024,  -- Residents on 1 January
        {comuni_popolazione.popolazione@2023}::integer AS popolazione_2023,  -- Residents on 1 January
        {comuni_popolazione.popolazione@2022}::integer AS popolazione_2022,  -- Residents on 1 January
        {comuni_popolazione.crescita_pct}::numeric(8, 2) AS crescita_popolazione_pct,  -- Growth in the year to 1 January of anno_crescita
        {comuni_popolazione.anno_crescita}::integer AS anno_crescita,  -- The later of the last two consecutive years of population
        {istat_classificazioni_comuni.superficie_kmq}::numeric(10, 2) AS superficie_kmq,  -- Area, km²
        ({comuni_popolazione.popolazione}::numeric / {istat_classificazioni_comuni.superficie_kmq}::numeric)::numeric(10, 2) AS densita_abitanti_kmq,  -- Residents per km²
        {istat_classificazioni_comuni.altitudine_m}::integer AS altitudine_m,  -- Altitude of the town hall, m
        lower(split_part({istat_classificazioni_comuni.zona_altimetrica}, ' ', 1)) AS zona_altimetrica,  -- montagna, collina or pianura
        {salute_posti_letto_struttura.strutture}::integer AS num_strutture_sanitarie,  -- Hospitals
        {salute_asl_comuni.numero_asl}::integer AS num_asl,  -- Health authorities that serve the comune
        {miur_scuole_statali.primarie}::integer AS num_scuole_primarie,  -- State primary schools
        {miur_scuole_statali.secondarie_primo_grado}::integer + {miur_scuole_statali.secondarie_secondo_grado}::integer AS num_scuole_secondarie,  -- State secondary schools, lower and upper
        {miur_scuole_paritarie.primarie}::integer AS num_scuole_primarie_paritarie,  -- Accredited private primary schools
        {miur_scuole_paritarie.secondarie_primo_grado}::integer + {miur_scuole_paritarie.secondarie_secondo_grado}::integer AS num_scuole_secondarie_paritarie,  -- Accredited private secondary schools
        {adm_tabaccherie.tabaccherie}::integer AS num_tabacchi,  -- Tobacconists
        {poste_uffici_postali.uffici_postali}::integer AS num_uffici_postali,  -- Post offices
        {osm_stazioni.stazioni}::integer > 0 AS ha_stazione_ferroviaria,  -- Has a railway station
        {mit_caselli_autostradali.caselli}::integer > 0 AS ha_casello_autostradale,  -- Has a motorway toll station
        {enac_aeroporti.aeroporti}::integer > 0 AS ha_aeroporto,  -- Has an airport
        {arera_ato_gas.ato_gas_id} AS ato_gas_id,  -- Code of the gas distribution area
        {arera_ato_gas.ato_gas_denominazione} AS ato_gas_denominazione,  -- Name of the gas distribution area
        {arera_ato_gas.ato_gas_gestore} AS ato_gas_gestore,  -- Gas distributor
        {arera_ato_acqua.ato_acqua_id} AS ato_acqua_id,  -- Code of the water service area
        {arera_ato_rifiuti.ato_rifiuti_id} AS ato_rifiuti_id,  -- Code of the waste service area
        {dls_attractors.attractor_level} AS attractor_level,  -- metropolitan, urban, semi-urban or rural: mapslake's own labels
        {dls_attractors.cluster_id}::integer AS cluster_dls_id,  -- Its local system
        comune.geometria AS geometria,  -- Simplified boundary
        comune.centroide AS centroide  -- Centroid of the boundary
    FROM gold.comuni_anagrafica AS comune
)
SELECT
    attributes.*,
    reach.isochrone_60min AS isochrone_60min,  -- The comuni within 60 minutes' drive
    now() AS last_updated,  -- When the table was built
    {completeness_pct}::numeric(5, 2) AS data_completeness_pct  -- Share of the attributes that have a value
FROM attributes
LEFT JOIN gold.isochrone_maps AS reach USING (codice_istat)
ORDER BY codice_istat
