-- The edition of each of a dataset's periods that was current just after a load.
SELECT period.id, period.label, edition.batch_id, edition.opened_by, edition.geography_date,
       edition.territory_ids
FROM silver.periods AS period
JOIN silver.editions AS edition ON edition.period_id = period.id
WHERE period.dataset = %(dataset)s
  AND (%(years)s::integer[] IS NULL OR period.year = ANY (%(years)s::integer[]))
  AND edition.opened_by <= %(load_id)s
  AND (edition.closed_by IS NULL OR edition.closed_by > %(load_id)s)
ORDER BY period.start_date, period.end_date
