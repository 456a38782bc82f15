-- What every gold table depends on: the territories, the last of their changes that has come into
-- force (a change may be announced ahead), and the weights.
SELECT
    (SELECT content_hash FROM silver.foundation_builds ORDER BY id DESC LIMIT 1),
    (SELECT max(valid_from) FROM silver.territory_identifiers WHERE scheme = 'istat' AND valid_from <= %(today)s),
    (
        SELECT max(name.valid_from) FROM silver.territory_names AS name
        JOIN silver.territories AS territory ON territory.id = name.territory_id
        WHERE name_type = 'official' AND type_code <> 'slo' AND name.valid_from <= %(today)s
    ),
    (SELECT max(event_date) FROM silver.territory_relationships WHERE event_date <= %(today)s),
    (
        SELECT array_agg((series_id, opened_by, reference_date, weight_precedence)::text ORDER BY series_id, period_id)
        FROM silver.weight_editions
        WHERE %(is_weighed)s AND closed_by IS NULL
    )
