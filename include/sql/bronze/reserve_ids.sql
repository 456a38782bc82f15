-- Moves the sequence of batch ids past those that restored records bring with them.
SELECT setval('bronze.batches_id_seq', %(last_id)s)
FROM bronze.batches_id_seq
WHERE last_value < %(last_id)s OR NOT is_called;
