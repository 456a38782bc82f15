-- The checks of each batch's last evaluation. They come without their details, which quote cells.
SELECT batch_id, name, metric, column_name, outcome, measured
FROM (
    SELECT *, rank() OVER (PARTITION BY batch_id ORDER BY checked_at DESC) AS age
    FROM quality.check_results
    WHERE batch_id = ANY (%s)
) AS result
WHERE age = 1
ORDER BY id;
