-- The checks of a batch's last evaluation, those at fault first.
SELECT name, metric, outcome, measured, detail
FROM quality.check_results
WHERE dataset = %(dataset)s AND batch_id = %(batch_id)s AND checked_at = (
    SELECT max(checked_at) FROM quality.check_results
    WHERE dataset = %(dataset)s AND batch_id = %(batch_id)s
)
ORDER BY outcome = 'passed', outcome = 'warned', id
