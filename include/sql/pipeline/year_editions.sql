-- For each year of a dataset, its periods and the loads that gave them their current editions.
SELECT period.year, string_agg(period.label || ':' || edition.opened_by, ' ' ORDER BY period.label)
FROM silver.periods AS period
JOIN silver.editions AS edition ON edition.period_id = period.id AND edition.closed_by IS NULL
WHERE period.dataset = %(dataset)s
GROUP BY period.year
ORDER BY period.year
