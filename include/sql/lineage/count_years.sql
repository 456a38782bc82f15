-- How many years a dataset covers: those of its gold table, or the span of its deliveries.
SELECT greatest(
    (SELECT count(*) FROM silver.gold_builds WHERE dataset = %(dataset)s),
    (
        SELECT (extract(year FROM max(last_at)) - extract(year FROM min(first_at)) + 1)::bigint
        FROM silver.delivered_series
        JOIN bronze.batches ON id = batch_id
        WHERE dataset = %(dataset)s AND status = 'loaded'
    )
);
