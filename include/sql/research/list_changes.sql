-- The cells that a load opened or closed, each with what it was before and after.
WITH touched AS (
    SELECT cell.*, coalesce(cell.text, cell.number::text) AS value
    FROM silver.cells AS cell
    WHERE %(load_id)s IN (cell.opened_by, cell.closed_by) AND cell.period_id = ANY (ARRAY(
        SELECT id FROM silver.periods
        WHERE dataset = %(dataset)s AND year = coalesce(%(year)s::integer, year)
    ))
)
SELECT territory_id, period.label AS periodo, variable.name AS variable, series.dimensions,
       CASE WHEN old.opened_by IS NULL THEN 'added'
            WHEN new.opened_by IS NULL THEN 'removed' ELSE 'revised' END AS kind,
       concat_ws(' ', old.value, old.mark) AS old, concat_ws(' ', new.value, new.mark) AS new,
       new.number - old.number AS change,
       100 * (new.number - old.number) / nullif(abs(old.number), 0) AS change_pct
FROM (SELECT * FROM touched WHERE closed_by = %(load_id)s) AS old
FULL JOIN (SELECT * FROM touched WHERE opened_by = %(load_id)s) AS new
    USING (period_id, series_id, territory_id)
JOIN silver.periods AS period ON period.id = period_id
JOIN silver.series ON series.id = series_id
JOIN silver.variables AS variable ON variable.id = series.variable_id
