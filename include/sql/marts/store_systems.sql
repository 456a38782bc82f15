-- Makes the territories of type slo those of gold.dls_attractors. A system keeps its id while its
-- head stays one. Every row starts on the day since which the comuni have been today's.
LOCK TABLE silver.territories IN SHARE ROW EXCLUSIVE MODE;

CREATE TEMPORARY TABLE systems ON COMMIT DROP AS
SELECT
    coalesce(known.territory_id, nextval(pg_get_serial_sequence('silver.territories', 'id'))) AS id,
    codice_slo, denominazione_slo,
    (
        SELECT max(day) FROM silver.territory_identifiers, unnest(ARRAY[valid_from, valid_to]) AS day
        WHERE scheme = 'istat' AND day <= current_date
    ) AS valid_from
FROM (SELECT DISTINCT codice_slo, denominazione_slo FROM gold.dls_attractors ORDER BY 1) AS system
LEFT JOIN silver.territory_identifiers AS known ON (scheme, identifier) = ('slo', codice_slo);

DELETE FROM silver.territory_containments
WHERE container_id IN (SELECT id FROM silver.territories WHERE type_code = 'slo');
DELETE FROM silver.territory_names
WHERE territory_id IN (SELECT id FROM silver.territories WHERE type_code = 'slo');
DELETE FROM silver.territory_identifiers WHERE scheme = 'slo';
DELETE FROM silver.territories WHERE type_code = 'slo' AND id NOT IN (SELECT id FROM systems);

INSERT INTO silver.territories (id, type_code, label, valid_from)
SELECT id, 'slo', denominazione_slo, valid_from FROM systems
ON CONFLICT (id) DO UPDATE SET (label, valid_from) = (excluded.label, excluded.valid_from);
INSERT INTO silver.territory_identifiers (territory_id, scheme, identifier, valid_from, fonte)
SELECT id, 'slo', codice_slo, valid_from, 'mapslake' FROM systems;
INSERT INTO silver.territory_names (territory_id, name, name_type, valid_from)
SELECT id, denominazione_slo, 'official', valid_from FROM systems;
INSERT INTO silver.territory_containments (member_id, container_id, valid_from)
SELECT territory_id, id, valid_from
FROM systems JOIN gold.dls_attractors USING (codice_slo) JOIN gold.comuni_anagrafica USING (codice_istat);
