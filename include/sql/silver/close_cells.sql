-- Closes the current cells listed in the temporary table `closing`. The index has no territory,
-- so the subquery is kept a hash look-up: as a join it could rescan a series for every cell.
UPDATE silver.cells
SET closed_by = %(load_id)s
WHERE period_id = ANY (%(period_ids)s::integer[])
  AND series_id = ANY (%(series_ids)s::integer[])
  AND closed_by IS NULL
  AND ((period_id, series_id, territory_id) IN (SELECT * FROM closing)) IS TRUE
