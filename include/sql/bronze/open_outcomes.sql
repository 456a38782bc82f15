-- The outcomes that a dataset's batches may have without the database knowing, in the order in
-- which they apply. Only a batch that was restored, and never processed here, can be refused so.
SELECT record_path, outcome.kind
FROM bronze.batches,
LATERAL (
    VALUES
        (1, 'accepted', accepted_at IS NULL),
        (2, 'refused', status = 'downloaded' AND fingerprint IS NULL),
        (3, 'retracted', status <> 'retracted')
) AS outcome (position, kind, is_open)
WHERE dataset = %(dataset)s AND outcome.is_open
ORDER BY id, outcome.position
