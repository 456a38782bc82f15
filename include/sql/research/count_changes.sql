-- After list_changes, as `changes`: how many values of each period and variable changed.
SELECT periodo, variable,
       count(*) FILTER (WHERE kind = 'added') AS added,
       count(*) FILTER (WHERE kind = 'removed') AS removed,
       count(*) FILTER (WHERE kind = 'revised') AS revised
FROM changes
GROUP BY periodo, variable
ORDER BY periodo, variable
