-- The usual alternative: every value as text in one indexed table, pivoted after a TRUNCATE into a
-- table with the mart's columns, key and indexes. It holds the same values as the lake, but fills
-- only five figures and one growth rate, writes no isochrone and checks nothing.
CREATE SCHEMA peer;
CREATE TABLE peer.attributes AS
SELECT (row_number() OVER ())::integer AS id,
       territory_id, type_code, attribute, value, data_type, source, valid_from, valid_to
FROM silver.territory_attributes;
-- A real one also has a key and three more indexes, which serve the pivot no better.
CREATE INDEX ON peer.attributes (territory_id);
CREATE INDEX ON peer.attributes (attribute);
ANALYZE peer.attributes;

CREATE TABLE peer.mart (LIKE gold.comuni_aggregati, PRIMARY KEY (codice_istat), CHECK (codice_istat ~ '^\d{6}$'));
CREATE INDEX ON peer.mart USING gist (geometria);
CREATE INDEX ON peer.mart USING gist (centroide);
CREATE INDEX ON peer.mart USING gist (isochrone_60min);
CREATE INDEX ON peer.mart (codice_regione);
CREATE INDEX ON peer.mart (codice_provincia);
CREATE INDEX ON peer.mart (attractor_level);

CREATE FUNCTION peer.refresh() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    TRUNCATE peer.mart;
    INSERT INTO peer.mart (
        codice_istat, denominazione, geometria, centroide, popolazione_2024, popolazione_2023,
        superficie_kmq, crescita_popolazione_pct, ato_gas_id, ato_gas_gestore, last_updated
    )
    SELECT
        comune.codice_istat, comune.denominazione, comune.geometria, ST_Centroid(comune.geometria),
        max(CASE WHEN attribute = 'istat_popolazione.popolazione' THEN value::integer END),
        max(CASE WHEN attribute = 'istat_censimento_2021.popolazione' THEN value::integer END),
        max(CASE WHEN attribute = 'istat_classificazioni_comuni.superficie_kmq' THEN value::numeric END),
        (max(CASE WHEN attribute = 'istat_popolazione.popolazione' THEN value::numeric END)
            - max(CASE WHEN attribute = 'istat_censimento_2021.popolazione' THEN value::numeric END))
            / nullif(max(CASE WHEN attribute = 'istat_censimento_2021.popolazione' THEN value::numeric END), 0) * 100,
        max(CASE WHEN attribute = 'arera_ato_gas.ato_gas_id' THEN value END),
        max(CASE WHEN attribute = 'arera_ato_gas.ato_gas_gestore' THEN value END),
        now()
    FROM gold.comuni_anagrafica AS comune
    LEFT JOIN silver.territory_identifiers AS code
        ON code.scheme = 'istat' AND code.identifier = comune.codice_istat
    LEFT JOIN peer.attributes ON attributes.territory_id = code.territory_id AND attributes.valid_to IS NULL
    GROUP BY comune.codice_istat, comune.denominazione, comune.geometria;
    ANALYZE peer.mart;
END $$;
