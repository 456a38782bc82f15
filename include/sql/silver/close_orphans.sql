-- Closes the editions and cells of a dataset's periods that no good batch contains any more.
WITH closed AS (
    UPDATE silver.editions
    SET closed_by = %(load_id)s
    WHERE closed_by IS NULL
      AND period_id IN (
          SELECT id FROM silver.periods WHERE dataset = %(dataset)s
          EXCEPT
          SELECT period_id FROM silver.latest_good_batches WHERE dataset = %(dataset)s
      )
    RETURNING period_id
)
UPDATE silver.cells
SET closed_by = %(load_id)s
WHERE closed_by IS NULL AND EXISTS (SELECT FROM closed) AND period_id = ANY (ARRAY(SELECT period_id FROM closed))
