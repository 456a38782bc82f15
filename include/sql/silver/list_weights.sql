-- The editions that serve as weights of a kind, now or at a past time, in order of precedence.
SELECT weight.reference_date, weight.attribute, weight.geography_date, weight.territory_ids,
       weight.period_id, weight.series_id, weight.opened_by
FROM silver.weight_editions AS weight
JOIN silver.loads AS opening ON opening.id = weight.opened_by
LEFT JOIN silver.loads AS closing ON closing.id = weight.closed_by
WHERE weight.weight_kind = %(kind)s
  AND tstzrange(opening.loaded_at, closing.loaded_at) @> coalesce(%(as_of)s::timestamptz, 'infinity')
ORDER BY weight.weight_precedence, weight.reference_date, weight.attribute
