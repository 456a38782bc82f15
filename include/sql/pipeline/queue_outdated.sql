-- Sends back to the start the batches that supply some period, but were loaded under another
-- fingerprint.
UPDATE bronze.batches
SET status = 'downloaded', fingerprint = %(fingerprint)s
WHERE dataset = %(dataset)s AND status = 'loaded' AND fingerprint <> %(fingerprint)s
  AND id IN (SELECT batch_id FROM silver.latest_good_batches WHERE dataset = %(dataset)s)
