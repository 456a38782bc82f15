-- The usual alternative: every value as text in one indexed table, pivoted into the mart after a
-- TRUNCATE. It holds the same values as the lake, and fills only five of the mart's figures.
CREATE SCHEMA peer;
CREATE TABLE peer.attributes AS
SELECT territory_id, type_code, attribute, value, data_type, source, valid_from, valid_to
FROM silver.territory_attributes;
CREATE INDEX ON peer.attributes (territory_id);
CREATE INDEX ON peer.attributes (attribute);
ANALYZE peer.attributes;

CREATE TABLE peer.mart AS
SELECT codice_istat, denominazione, geometria, centroide, popolazione_2022, popolazione_2023,
       superficie_kmq, ato_gas_id, ato_gas_gestore, codice_regione, codice_provincia
FROM gold.comuni_aggregati WITH NO DATA;
ALTER TABLE peer.mart ADD PRIMARY KEY (codice_istat);
CREATE INDEX ON peer.mart USING gist (geometria);
CREATE INDEX ON peer.mart USING gist (centroide);

CREATE FUNCTION peer.refresh() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    TRUNCATE peer.mart;
    INSERT INTO peer.mart
    SELECT
        comune.codice_istat, comune.denominazione, comune.geometria, ST_Centroid(comune.geometria),
        max(CASE WHEN attribute = 'istat_censimento_2021.popolazione' THEN value::integer END),
        max(CASE WHEN attribute = 'istat_popolazione.popolazione' THEN value::integer END),
        max(CASE WHEN attribute = 'istat_classificazioni_comuni.superficie_kmq' THEN value::numeric END),
        max(CASE WHEN attribute = 'arera_ato_gas.ato_gas_id' THEN value END),
        max(CASE WHEN attribute = 'arera_ato_gas.ato_gas_gestore' THEN value END)
    FROM gold.comuni_anagrafica AS comune
    LEFT JOIN silver.territory_identifiers AS code
        ON code.scheme = 'istat' AND code.identifier = comune.codice_istat
    LEFT JOIN peer.attributes ON attributes.territory_id = code.territory_id AND attributes.valid_to IS NULL
    GROUP BY comune.codice_istat, comune.denominazione, comune.geometria;
    ANALYZE peer.mart;
END $$;
