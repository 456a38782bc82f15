-- After list_changes, as `changes`: the largest revisions and removals, taking variables in turn.
SELECT territory_id, period.label AS periodo, variable.name AS variable,
       (SELECT string_agg(key || '=' || value, ', ') FROM jsonb_each_text(dimensions)) AS dimensions,
       old, new, change, change_pct
FROM changes
JOIN silver.periods AS period ON period.id = period_id
JOIN silver.series ON series.id = series_id
JOIN silver.variables AS variable ON variable.id = series.variable_id
ORDER BY row_number() OVER (
             PARTITION BY variable.name
             ORDER BY abs(change) DESC NULLS LAST, territory_id, period.label, series.dimensions
         ),
         abs(change_pct) DESC NULLS LAST, variable.name
LIMIT %(limit)s
