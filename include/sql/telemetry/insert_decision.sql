-- Adds the decision that a record describes. A withdrawal retracts its batch.
WITH decision AS (
    INSERT INTO bronze.delivery_decisions
    SELECT
        %(path)s, id, %(action)s, %(decided_at)s::timestamptz, %(decided_by)s, %(reason)s,
        %(effective_from)s::timestamptz,
        ARRAY(SELECT id FROM bronze.batches WHERE record_path = ANY (%(supersedes)s::text[]) ORDER BY id)
    FROM bronze.batches
    WHERE record_path = %(delivery)s
    ON CONFLICT DO NOTHING
    RETURNING batch_id, action
)
UPDATE bronze.batches SET status = 'retracted'
FROM decision
WHERE id = decision.batch_id AND decision.action = 'withdraw'
