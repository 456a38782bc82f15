-- Each dataset's latest period in silver, and the day after it. For telemetry, its last sample's day.
(
    SELECT DISTINCT ON (period.dataset) period.dataset, period.label, period.end_date
    FROM silver.periods AS period
    JOIN silver.editions AS edition ON edition.period_id = period.id AND edition.closed_by IS NULL
    ORDER BY period.dataset, period.end_date DESC, period.start_date
)
UNION ALL
SELECT batch.dataset, max(series.last_at)::date::text, max(series.last_at)::date + 1
FROM silver.delivered_series AS series
JOIN bronze.batches AS batch ON batch.id = series.batch_id AND batch.status <> 'retracted'
GROUP BY batch.dataset
