-- What the catalogues have failed to take: one row per cause, however many datasets it struck.
SELECT catalog,
       min(dataset) || coalesce(' and ' || nullif(count(*) - 1, 0) || ' more', '') AS datasets,
       to_char(min(first_seen_at), 'YYYY-MM-DD HH24:MI') AS since,
       message AS fault
FROM quality.catalog_faults
GROUP BY catalog, message
ORDER BY catalog, since
