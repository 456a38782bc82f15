-- The edition behind each period of these datasets' gold, as of the time that gold was built.
SELECT period.dataset, period.label, period.start_date, period.end_date - 1,
       batch.id, batch.acquired_at, batch.files
FROM silver.gold_builds AS build
JOIN silver.periods AS period USING (dataset, year)
JOIN silver.editions AS edition ON edition.period_id = period.id
JOIN silver.loads AS opening ON opening.id = edition.opened_by
LEFT JOIN silver.loads AS closing ON closing.id = edition.closed_by
JOIN bronze.batches AS batch ON batch.id = edition.batch_id
WHERE build.dataset = ANY (%(datasets)s)
  AND tstzrange(opening.loaded_at, closing.loaded_at) @> build.built_at
ORDER BY period.dataset, period.start_date
