-- Each mart that has been built, with the last decision on it.
SELECT mart, row_count, missing, built_at, last.verdict, last.decided_at
FROM silver.mart_builds
LEFT JOIN LATERAL (
    SELECT verdict, decided_at FROM datastore.decisions
    WHERE dataset = mart ORDER BY decided_at DESC LIMIT 1
) AS last ON true
ORDER BY mart
