-- After list_changes, as `changes`: the largest revisions and removals, taking variables in turn.
SELECT territory_id, periodo, variable,
       (SELECT string_agg(key || '=' || value, ', ') FROM jsonb_each_text(dimensions)) AS dimensions,
       old, new, change, change_pct
FROM changes
WHERE kind <> 'added'
ORDER BY row_number() OVER (PARTITION BY variable ORDER BY abs(change) DESC NULLS LAST, territory_id),
         abs(change_pct) DESC NULLS LAST, variable
LIMIT %(limit)s
