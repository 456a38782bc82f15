-- How many rows each period has in its current edition, where that came before the given batch.
SELECT period.label, edition.row_count
FROM silver.periods AS period
JOIN silver.editions AS edition ON edition.period_id = period.id AND edition.closed_by IS NULL
JOIN bronze.batches AS batch ON batch.id = edition.batch_id
WHERE period.dataset = %(dataset)s
  AND batch.status <> 'retracted'
  AND (batch.acquired_at, batch.id) < (%(acquired_at)s, %(batch_id)s)
