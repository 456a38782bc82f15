-- The rows of a batch that did not become figures, the rejected ones first.
SELECT file_name, row_number, outcome, reason, suggestion, count(*) OVER () AS row_count
FROM quality.left_out_rows
WHERE batch_id = %(batch_id)s
ORDER BY outcome, file_name, row_number
LIMIT %(limit)s OFFSET %(offset)s
