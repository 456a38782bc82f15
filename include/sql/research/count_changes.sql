-- After list_changes, as `changes`: how many values of each period and variable changed.
SELECT period.label AS periodo, variable.name AS variable,
       sum(opened - revised)::bigint AS added, sum(removed)::bigint AS removed, sum(revised)::bigint AS revised
FROM (
    SELECT period_id, series_id, cardinality(territory_ids) AS opened, 0 AS removed, 0 AS revised
    FROM silver.blocks
    WHERE period_id = ANY (%(period_ids)s::integer[]) AND opened_by = %(load_id)s
    UNION ALL
    SELECT period_id, series_id, 0, (NOT is_revised)::integer, is_revised::integer FROM changes
) AS counts
JOIN silver.periods AS period ON period.id = period_id
JOIN silver.series ON series.id = series_id
JOIN silver.variables AS variable ON variable.id = series.variable_id
GROUP BY period.label, variable.name
ORDER BY period.label, variable.name
