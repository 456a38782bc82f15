-- The size of each variable in each period of a dataset: in its current edition, and in
-- the one to compare that with. That is the edition in force at `since` (the first, if all are
-- later) or, without `since`, the one before.
WITH editions AS (
    SELECT edition.period_id, edition.batch_id, edition.opened_by, edition.closed_by,
           period.label, period.year, period.start_date, load.loaded_at
    FROM silver.editions AS edition
    JOIN silver.periods AS period ON period.id = edition.period_id
    JOIN silver.loads AS load ON load.id = edition.opened_by
    WHERE period.dataset = %(dataset)s
), baselines AS (
    SELECT DISTINCT ON (period_id) *
    FROM editions
    WHERE closed_by IS NOT NULL OR %(since)s::timestamptz IS NOT NULL
    ORDER BY period_id,
             CASE WHEN loaded_at <= coalesce(%(since)s, 'infinity'::timestamptz) THEN opened_by END
                 DESC NULLS LAST,
             opened_by
), compared AS (
    SELECT * FROM editions WHERE closed_by IS NULL
    UNION
    SELECT * FROM baselines
)
SELECT compared.label, compared.year, compared.closed_by IS NULL AS is_current, compared.opened_by,
       batch.files, coalesce(sizes.by_variable, '{}')
FROM compared
JOIN bronze.batches AS batch ON batch.id = compared.batch_id
CROSS JOIN LATERAL (
    SELECT json_object_agg(name, json_build_array(figures, marked, magnitude)) AS by_variable
    FROM (
        SELECT variable.name, sum(cells.figures) AS figures, sum(cells.marked) AS marked,
               sum(cells.magnitude) / nullif(sum(cells.figures), 0) AS magnitude
        FROM (
            SELECT series_id, counted.figures + worded AS figures,
                   cardinality(nonzero) - counted.figures - worded AS marked,
                   coalesce(counted.magnitude, worded) AS magnitude  -- a text counts as 1
            FROM (
                SELECT series_id, array_remove(numbers, 0) AS nonzero,
                       coalesce(cardinality(array_remove(texts, NULL)), 0) AS worded
                FROM silver.blocks
                WHERE period_id = compared.period_id AND opened_by <= compared.opened_by
                  AND (closed_by IS NULL OR closed_by > compared.opened_by)
                OFFSET 0  -- so that each array is filtered once
            ) AS block, LATERAL (
                SELECT count(*) AS figures, sum(abs(number)) AS magnitude
                FROM (SELECT unnest(array_remove(nonzero, 'NaN')) AS number) AS cell
            ) AS counted
            WHERE cardinality(nonzero) > 0
        ) AS cells
        JOIN silver.series ON series.id = cells.series_id
        JOIN silver.variables AS variable ON variable.id = series.variable_id
        GROUP BY variable.name
    ) AS variables
) AS sizes
ORDER BY compared.start_date
