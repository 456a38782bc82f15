-- Each check as last evaluated on some batches, or on gold. Its details quote cells, and stay here.
SELECT
    name,
    min(metric),
    min(column_name),
    count(*) AS evaluations,
    count(*) FILTER (WHERE outcome = 'failed') AS failed,
    count(*) FILTER (WHERE outcome = 'not_evaluated') AS not_evaluated,
    count(*) FILTER (WHERE outcome = 'warned') AS warned,
    string_agg(DISTINCT year::text, ', ') FILTER (WHERE outcome <> 'passed') AS years_at_fault,
    max(checked_at)
FROM (
    SELECT result.*, batch.year, rank() OVER (PARTITION BY batch_id ORDER BY checked_at DESC) AS age
    FROM quality.check_results AS result
    LEFT JOIN bronze.batches AS batch ON batch.id = result.batch_id
    WHERE result.dataset = %(dataset)s AND (batch_id = ANY (%(batches)s) OR batch_id IS NULL)
) AS result
WHERE age = 1
GROUP BY name
ORDER BY name;
