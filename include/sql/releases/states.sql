-- For each gold table that was built or decided on: what is approved, and what CKAN holds.
WITH builds AS (
    SELECT dataset, max(built_at) AS built_at FROM silver.gold_builds GROUP BY dataset
    UNION ALL
    SELECT mart, built_at FROM silver.mart_builds WHERE row_count > 0
), last_decisions AS (
    SELECT DISTINCT ON (dataset) dataset, verdict, decided_by, decided_at
    FROM datastore.decisions
    ORDER BY dataset, decided_at DESC
)
SELECT
    dataset,
    last.verdict AS last_decision,
    last.decided_by,
    left(approved.release_hash, 12) AS approved_release,
    builds.built_at > (approved.release ->> 'frozen_at')::timestamptz AS is_gold_rebuilt_since,
    CASE WHEN auto.reviewed_at > coalesce(last.decided_at, '-infinity') THEN auto.held_because END
        AS auto_held_because,
    left(package.release_hash, 12) AS in_ckan,
    CASE WHEN package.release_hash IS NOT NULL THEN package.url END AS ckan_url
FROM builds
FULL JOIN last_decisions AS last USING (dataset)
LEFT JOIN datastore.approved_releases AS approved USING (dataset)
LEFT JOIN datastore.auto_reviews AS auto USING (dataset)
LEFT JOIN datastore.ckan_packages AS package USING (dataset)
ORDER BY dataset
