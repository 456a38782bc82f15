-- Closes a period's current edition, unless this load would only repeat it.
UPDATE silver.editions
SET closed_by = %(load_id)s
WHERE period_id = %(period_id)s AND closed_by IS NULL
  AND (
      %(has_changed)s
      OR (batch_id, geography_date, row_count, expected_count, territory_ids)
         <> (%(batch_id)s, %(geography_date)s, %(row_count)s, %(expected_count)s, %(territory_ids)s::integer[])
  )
