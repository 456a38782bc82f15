-- For each of these ISTAT codes, the code that its last holder, or that one's heir, has today.
SELECT DISTINCT ON (identifier) identifier, codice_istat
FROM silver.territory_identifiers
JOIN silver.heirs USING (territory_id)
WHERE scheme = 'istat' AND identifier = ANY (%s)
ORDER BY identifier, valid_from DESC
