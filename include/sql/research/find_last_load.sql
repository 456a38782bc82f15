-- A dataset's last load that brought a new edition or changed a value, optionally of one year.
SELECT load.id, load.batch_id, load.loaded_at, batch.files
FROM silver.loads AS load
JOIN bronze.batches AS batch ON batch.id = load.batch_id
WHERE batch.dataset = %(dataset)s
  AND (load.values_opened + load.values_closed > 0
       OR load.id = (SELECT min(id) FROM silver.loads WHERE batch_id = batch.id))
  AND (%(year)s::integer IS NULL OR EXISTS (
      SELECT FROM silver.editions JOIN silver.periods ON periods.id = period_id
      WHERE year = %(year)s AND load.id IN (opened_by, closed_by)
  ))
ORDER BY load.id DESC
LIMIT 1
