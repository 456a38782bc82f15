-- The bytes of the publishers' files in bronze. Editions that share a file count it once.
SELECT coalesce(sum(size_bytes), 0)
FROM (
    SELECT DISTINCT path, size_bytes
    FROM bronze.batches, jsonb_to_recordset(files) AS file (path text, size_bytes bigint)
) AS stored
