-- One row that changes whenever an extract could: with any load, closed edition or new area.
SELECT
    (SELECT count(*) FROM silver.loads),
    (SELECT max(loaded_at) FROM silver.loads),
    (SELECT count(*) FROM silver.editions WHERE closed_by IS NULL),
    (SELECT max(id) FROM silver.territory_containments)
