-- A hash of the certified deliveries of a dataset, as they were last processed.
SELECT md5(string_agg((batch.id, batch.processed_at AT TIME ZONE 'UTC', decided_at AT TIME ZONE 'UTC')::text, ' ' ORDER BY batch.id))
FROM silver.certifications AS certification
JOIN bronze.batches AS batch ON batch.id = certification.batch_id
WHERE certification.dataset = %s
