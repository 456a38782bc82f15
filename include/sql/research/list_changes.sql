-- The cells that a load closed, each with the cell that it opened in its place, if any.
WITH touched AS NOT MATERIALIZED (
    SELECT cell.*, coalesce(cell.text, cell.number::text) AS value
    FROM silver.cells AS cell
    WHERE cell.period_id = ANY (%(period_ids)s::integer[])
)
SELECT period_id, series_id, territory_id, new.opened_by IS NOT NULL AS is_revised,
       concat_ws(' ', old.value, old.mark) AS old, concat_ws(' ', new.value, new.mark) AS new,
       new.number - old.number AS change,
       100 * (new.number - old.number) / nullif(abs(old.number), 0) AS change_pct
FROM (SELECT * FROM touched WHERE closed_by = %(load_id)s) AS old
LEFT JOIN (SELECT * FROM touched WHERE opened_by = %(load_id)s) AS new
    USING (period_id, series_id, territory_id)
